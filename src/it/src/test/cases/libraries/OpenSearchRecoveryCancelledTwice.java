// A registry owns one count on each recovery. Cancelling gives that count up but leaves the entry,
// so the failure that the cancellation causes gives it up a second time.
// libraries: opensearch
// expect: OverRelease
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.opensearch.common.lease.Releasable;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class OpenSearchRecoveryCancelledTwice {
  static final class Recovery extends AbstractRefCounted {
    final long id;
    volatile boolean cancelled;

    Recovery(long id) {
      super("recovery-" + id);
      this.id = id;
    }

    void writeFile(String name) throws IOException {
      if (cancelled) {
        throw new IOException("cancelled before " + name);
      }
    }

    @Override
    protected void closeInternal() {
      System.out.println("temporary files deleted");
    }
  }

  record Handle(Recovery recovery) implements Releasable {
    @Override
    public void close() {
      recovery.decRef();
    }
  }

  static class Recoveries {
    final Map<Long, Recovery> ongoing = new ConcurrentHashMap<>();

    Recovery start(long id) {
      return ongoing.computeIfAbsent(id, Recovery::new);
    }

    Handle get(long id) {
      Recovery recovery = ongoing.get(id);
      recovery.incRef();
      return new Handle(recovery);
    }

    void cancel(long id) { // suspect
      Recovery recovery = ongoing.get(id);
      if (recovery != null) {
        recovery.cancelled = true;
        recovery.decRef();
      }
    }

    void finish(long id, String outcome) {
      System.out.println(outcome);
      Recovery recovery = ongoing.remove(id);
      if (recovery != null) {
        recovery.decRef();
      }
    }
  }

  static final class RemovingRecoveries extends Recoveries {
    @Override
    void cancel(long id) {
      Recovery recovery = ongoing.remove(id);
      if (recovery != null) {
        recovery.cancelled = true;
        recovery.decRef();
      }
    }
  }

  record FileCopy(Recoveries recoveries, Handle handle) implements Runnable {
    @Override
    public void run() {
      try (handle) {
        try {
          handle.recovery().writeFile("_0.cfs");
          recoveries.finish(handle.recovery().id, "done");
        } catch (IOException e) {
          recoveries.finish(handle.recovery().id, e.getMessage());
        }
      }
    }
  }

  public static void main(String[] args) {
    Recoveries recoveries =
        Boolean.getBoolean("fixed") ? new RemovingRecoveries() : new Recoveries();
    Recovery recovery = recoveries.start(1);
    FileCopy copy = new FileCopy(recoveries, recoveries.get(1));
    recoveries.cancel(1);
    try {
      CompletableFuture.runAsync(copy).join();
    } catch (CompletionException e) {
      System.out.println("caught " + e.getCause());
    }
    System.out.println("count " + recovery.refCount());
  }
}
