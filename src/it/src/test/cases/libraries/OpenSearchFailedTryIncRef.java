// A finally block releases a count that tryIncRef refused to give. The library does not notice.
// libraries: opensearch
// expect: OverRelease
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class OpenSearchFailedTryIncRef {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Recovery extends AbstractRefCounted {
    int chunks;

    Recovery() {
      super("recovery");
    }

    @Override
    protected void closeInternal() {
      System.out.println("closed after " + chunks + " chunks");
    }
  }

  static void onChunk(Recovery recovery) {
    boolean held = false;
    try {
      held = recovery.tryIncRef();
      if (!held) {
        throw new CancellationException();
      }
      recovery.chunks++;
    } finally {
      if (held || !FIXED) {
        recovery.decRef(); // suspect
      }
    }
  }

  static void cancel(Map<String, Recovery> running, String id) {
    running.remove(id).decRef();
  }

  public static void main(String[] args) {
    Map<String, Recovery> running = new ConcurrentHashMap<>(Map.of("logs", new Recovery()));
    Recovery recovery = running.get("logs");
    for (int chunk = 0; chunk < 6; chunk++) {
      if (chunk == 5) {
        cancel(running, "logs");
      }
      CompletableFuture.runAsync(() -> onChunk(recovery)).exceptionally(cancelled -> null).join();
    }
    System.out.println("count " + recovery.refCount());
  }
}
