// A fetch task holds a count on its search context from when it is queued until it is done. A task
// that trips the circuit breaker is queued again through the method that takes that count.
// libraries: opensearch
// expect: Leak
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class OpenSearchThrottledFetchRequeued {
  static final class SearchContext extends AbstractRefCounted {
    private final Set<String> open;

    SearchContext(String name, Set<String> open) {
      super(name);
      this.open = open;
      open.add(name);
    }

    @Override
    protected void closeInternal() {
      open.remove(getName());
    }
  }

  record Fetch(SearchContext context, int attempt, CompletableFuture<String> hits) {
    Fetch again() {
      return new Fetch(context, attempt + 1, hits);
    }
  }

  static final class Breaker {
    private int calls;

    void reserve() {
      if (++calls == 17) {
        throw new IllegalStateException("data too large");
      }
    }
  }

  static class FetchQueue {
    final Queue<Fetch> queue = new ConcurrentLinkedQueue<>();
    final Breaker breaker = new Breaker();

    void enqueue(Fetch fetch) {
      fetch.context().incRef();
      queue.add(fetch);
    }

    void work() {
      for (Fetch fetch; (fetch = queue.poll()) != null; ) {
        if (admitted(fetch)) {
          execute(fetch);
        } else {
          backOff(fetch);
        }
      }
    }

    boolean admitted(Fetch fetch) {
      try {
        breaker.reserve();
        return true;
      } catch (IllegalStateException e) {
        System.out.println(fetch.context().getName() + ": " + e.getMessage());
        return false;
      }
    }

    void execute(Fetch fetch) {
      try {
        fetch.hits().complete("hits of " + fetch.context().getName());
      } finally {
        fetch.context().decRef();
      }
    }

    void backOff(Fetch fetch) { // suspect
      enqueue(fetch.again());
    }
  }

  static final class CountKeepingQueue extends FetchQueue {
    @Override
    void backOff(Fetch fetch) {
      queue.add(fetch.again());
    }
  }

  public static void main(String[] args) {
    FetchQueue fetches = Boolean.getBoolean("fixed") ? new CountKeepingQueue() : new FetchQueue();
    Set<String> open = ConcurrentHashMap.newKeySet();
    for (int search = 0; search < 15; search++) {
      SearchContext context = new SearchContext("search-" + search, open);
      for (int page = 0; page < 2; page++) {
        fetches.enqueue(new Fetch(context, 1, new CompletableFuture<>()));
      }
      context.decRef();
      CompletableFuture.runAsync(fetches::work).join();
    }
    System.out.println("still open " + open);
  }
}
