// A call keeps itself alive until its own future completes. An abandoned call's never does.
// expect: RetainCycle
//   leaked: true
//   cycle: answered
import dev.refscope.RefCounted;
import java.util.concurrent.CompletableFuture;

public class OwnFutureReleasesIt {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Call {
    static int open;
    private final CompletableFuture<String> answered = new CompletableFuture<>();
    private int count = 1;

    Call() {
      open++;
    }

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        open--;
      }
    }

    void send() { // suspect
      retain();
      answered.thenRun(this::release);
    }
  }

  static void ask(boolean reachable) {
    Call call = new Call();
    call.send();
    if (reachable) {
      call.answered.complete("yes");
    } else if (FIXED) {
      call.answered.complete("gave up");
    }
    call.release();
  }

  public static void main(String[] args) {
    for (int i = 0; i < 12; i++) {
      ask(i % 6 != 5);
    }
    System.out.println(Call.open + " still open");
  }
}
