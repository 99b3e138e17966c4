// Fetches pin their shard's store. One arrives just after its shard has moved away.
// libraries: opensearch
// expect: OverRelease or UseAfterRelease
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class FetchOnRelocatedShard {
  static final class Store extends AbstractRefCounted {
    volatile boolean deleted;

    Store(String name) {
      super(name);
    }

    @Override
    protected void closeInternal() {
      deleted = true;
    }
  }

  record Fetch(int document, Store store, CompletableFuture<String> response) {}

  static final class Node {
    final Map<Integer, Store> shards = new ConcurrentHashMap<>();

    void host(int shard) {
      shards.put(shard, new Store("shard-" + shard));
    }

    void relocate(int shard) {
      shards.remove(shard).decRef();
    }

    Fetch route(int shard, int document) {
      return new Fetch(document, shards.get(shard), new CompletableFuture<>());
    }
  }

  static class Fetcher {
    void run(Fetch fetch) { // suspect
      try {
        if (!fetch.store().tryIncRef()) {
          fetch.response().complete("shard closed");
          return;
        }
        fetch.response().complete(load(fetch));
      } finally {
        fetch.store().decRef();
      }
    }

    String load(Fetch fetch) {
      return fetch.store().getName() + "/" + fetch.document();
    }
  }

  static final class FetcherV2 extends Fetcher {
    @Override
    void run(Fetch fetch) {
      if (!fetch.store().tryIncRef()) {
        fetch.response().complete("shard closed");
        return;
      }
      try {
        fetch.response().complete(load(fetch));
      } finally {
        fetch.store().decRef();
      }
    }
  }

  static final class FetchQueue {
    final Queue<Fetch> waiting = new ConcurrentLinkedQueue<>();
    final Fetcher fetcher;

    FetchQueue(Fetcher fetcher) {
      this.fetcher = fetcher;
    }

    void drain() {
      for (Fetch fetch; (fetch = waiting.poll()) != null; ) {
        try {
          fetcher.run(fetch);
        } catch (AssertionError e) {
          System.out.println("fetch failed: " + e);
        }
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Node node = new Node();
    FetchQueue queue =
        new FetchQueue(Boolean.getBoolean("fixed") ? new FetcherV2() : new Fetcher());
    ExecutorService search = Executors.newSingleThreadExecutor();
    for (int shard = 0; shard < 12; shard++) {
      node.host(shard);
      queue.waiting.add(node.route(shard, 1));
      queue.waiting.add(node.route(shard, 2));
      search.submit(queue::drain).get();
      if (shard == 8) {
        queue.waiting.add(node.route(shard, 3));
      }
      node.relocate(shard);
    }
    search.shutdown();
    search.awaitTermination(5, TimeUnit.SECONDS);
  }
}
