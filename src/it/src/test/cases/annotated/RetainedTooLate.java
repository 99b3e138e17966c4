// A task takes its count only when it starts, and by then the submitter has given up the last one.
// expect: UseAfterRelease
//   objectClass: Snapshot
import dev.refscope.RefCounted;
import java.util.concurrent.CompletableFuture;

public class RetainedTooLate {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Snapshot {
    private int count = 1;

    synchronized void retain() {
      if (count == 0) {
        throw new IllegalStateException("the snapshot is closed");
      }
      count++;
    }

    synchronized void release() {
      count--;
    }
  }

  static Runnable export(Snapshot snapshot) { // suspect
    if (FIXED) {
      snapshot.retain();
      return snapshot::release;
    }
    return () -> {
      snapshot.retain();
      snapshot.release();
    };
  }

  public static void main(String[] args) {
    for (int i = 0; i < 8; i++) {
      Snapshot snapshot = new Snapshot();
      CompletableFuture<Void> turn = new CompletableFuture<>();
      CompletableFuture<String> exported =
          turn.thenRunAsync(export(snapshot))
              .handle((done, error) -> error == null ? "done" : error.getMessage());
      if (i != 5) {
        turn.complete(null);
        exported.join();
      }
      snapshot.release();
      turn.complete(null);
      System.out.println(exported.join());
    }
  }
}
