// A search times out with the hits of one shard. They are stored for later retrieval and also sent
// to the caller, with one reference between the two.
// libraries: opensearch
// expect: OverRelease or UseAfterRelease
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.opensearch.common.lease.Releasable;
import org.opensearch.common.lease.Releasables;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class PartialHitsTwice {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Hits extends AbstractRefCounted {
    private int[] documents;

    Hits(int... documents) {
      super("hits");
      this.documents = documents;
    }

    int size() {
      return documents.length;
    }

    @Override
    protected void closeInternal() {
      documents = new int[0];
    }
  }

  record SearchResponse(boolean timedOut, Hits hits) implements Releasable {
    @Override
    public void close() {
      hits.decRef();
    }
  }

  static final class ResultStore implements Releasable {
    private final Map<String, SearchResponse> stored = new ConcurrentHashMap<>();

    /** Takes over the response. */
    void put(String id, SearchResponse response) {
      stored.put(id, response);
    }

    @Override
    public void close() {
      Releasables.close(stored.values());
      stored.clear();
    }
  }

  static final class SearchTask {
    private final CompletableFuture<SearchResponse> response = new CompletableFuture<>();
    private final AtomicReference<Hits> merged = new AtomicReference<>();
    private final ResultStore store;

    SearchTask(ResultStore store) {
      this.store = store;
    }

    void onShardResult(Hits hits) {
      hits.incRef();
      Hits older = merged.getAndSet(hits);
      if (older != null) {
        older.decRef();
      }
    }

    void onTimeout() { // suspect
      Hits hits = merged.getAndSet(null);
      if (FIXED) {
        hits.incRef();
      }
      store.put("search-1", new SearchResponse(true, hits));
      response.complete(new SearchResponse(true, hits));
    }
  }

  static final class RestChannel {
    static String send(SearchResponse response) {
      try (response) {
        return response.hits().size() + " hits, timed out: " + response.timedOut();
      }
    }
  }

  static Hits queryShard(SearchTask task) {
    Hits hits = new Hits(4, 8, 15);
    try {
      task.onShardResult(hits);
      return hits;
    } finally {
      hits.decRef();
    }
  }

  static void run() throws Exception {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    ExecutorService transport = Executors.newSingleThreadExecutor();
    Hits hits;
    try (ResultStore store = new ResultStore()) {
      SearchTask task = new SearchTask(store);
      hits = transport.submit(() -> queryShard(task)).get();
      timer.schedule(task::onTimeout, 20, TimeUnit.MILLISECONDS);
      System.out.println(task.response.thenApplyAsync(RestChannel::send, transport).join());
    }
    timer.shutdown();
    timer.awaitTermination(5, TimeUnit.SECONDS);
    transport.shutdown();
    transport.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println("count " + hits.refCount());
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
