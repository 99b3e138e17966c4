// The transport lends each inbound message to its handler. The first one trips the circuit breaker
// before the handler has retained it, and the failure path releases it anyway.
// libraries: opensearch
// expect: OverRelease or UseAfterRelease
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.opensearch.common.lease.Releasable;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class BreakerTripped {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Message extends AbstractRefCounted {
    private final int size;
    private final AtomicInteger pagesInUse;

    Message(int size, AtomicInteger pagesInUse) {
      super("inbound");
      this.size = size;
      this.pagesInUse = pagesInUse;
      pagesInUse.incrementAndGet();
    }

    @Override
    protected void closeInternal() {
      pagesInUse.decrementAndGet();
    }
  }

  record BulkRequest(String index, Message source, CompletableFuture<String> reply) {}

  record Breaker(int limit) {
    void check(int bytes) {
      if (bytes > limit) {
        throw new RejectedExecutionException("data too large: " + bytes);
      }
    }
  }

  record BulkAction(Breaker breaker, Executor writers) {
    void execute(BulkRequest request) {
      try {
        breaker.check(request.source().size);
      } catch (RejectedExecutionException e) {
        onRefusal(request, e);
        return;
      }
      request.source().incRef();
      writers.execute(() -> index(request));
    }

    private void index(BulkRequest request) {
      try {
        request.reply().complete("indexed into " + request.index());
      } finally {
        request.source().decRef();
      }
    }

    private void onRefusal(BulkRequest request, Exception cause) { // suspect
      request.reply().completeExceptionally(cause);
      if (!FIXED) {
        request.source().decRef();
      }
    }
  }

  static final class Inbound {
    private final Queue<Message> aggregated = new ConcurrentLinkedQueue<>();
    private final BulkAction action;

    Inbound(BulkAction action) {
      this.action = action;
    }

    CompletableFuture<String> dispatch() {
      Message message = aggregated.remove();
      try (Releasable lent = message::decRef) {
        BulkRequest request = new BulkRequest("logs", message, new CompletableFuture<>());
        action.execute(request);
        return request.reply();
      }
    }
  }

  static void run() throws Exception {
    ExecutorService network = Executors.newSingleThreadExecutor();
    ExecutorService writers = Executors.newSingleThreadExecutor();
    AtomicInteger pages = new AtomicInteger();
    Inbound inbound = new Inbound(new BulkAction(new Breaker(1024), writers));
    Message message = new Message(4096, pages);
    inbound.aggregated.add(message);
    System.out.println(
        network.submit(inbound::dispatch).get().exceptionally(Throwable::getMessage).join());
    network.shutdown();
    network.awaitTermination(5, TimeUnit.SECONDS);
    writers.shutdown();
    writers.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println("pages " + pages + ", count " + message.refCount());
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
