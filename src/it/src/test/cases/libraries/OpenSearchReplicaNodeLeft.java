// A write holds one count on its payload for each replica in flight. When a node leaves, its
// pending calls are failed by a path of their own, which does not give their counts back.
// libraries: opensearch
// expect: Leak
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.opensearch.common.lease.Releasable;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class OpenSearchReplicaNodeLeft {
  static final class Payload extends AbstractRefCounted {
    static final AtomicInteger OPEN = new AtomicInteger();

    Payload(int number) {
      super("bulk-" + number);
      OPEN.incrementAndGet();
    }

    @Override
    protected void closeInternal() {
      OPEN.decrementAndGet();
    }
  }

  record Pending(String node, Releasable hold, CompletableFuture<Boolean> acknowledged) {}

  static class Transport {
    final Map<Long, Pending> pending = new ConcurrentHashMap<>();
    final AtomicLong ids = new AtomicLong();

    CompletableFuture<Boolean> send(String node, Payload payload) {
      payload.incRef();
      Pending call = new Pending(node, payload::decRef, new CompletableFuture<>());
      pending.put(ids.incrementAndGet(), call);
      return call.acknowledged();
    }

    void responded(long id) {
      Pending call = pending.remove(id);
      try (Releasable hold = call.hold()) {
        call.acknowledged().complete(true);
      }
    }

    void nodeLeft(String node) { // suspect
      for (Iterator<Pending> calls = pending.values().iterator(); calls.hasNext(); ) {
        Pending call = calls.next();
        if (call.node().equals(node)) {
          calls.remove();
          call.acknowledged().complete(false);
        }
      }
    }
  }

  static final class ReleasingTransport extends Transport {
    @Override
    void nodeLeft(String node) {
      for (Iterator<Pending> calls = pending.values().iterator(); calls.hasNext(); ) {
        Pending call = calls.next();
        if (call.node().equals(node)) {
          calls.remove();
          call.hold().close();
          call.acknowledged().complete(false);
        }
      }
    }
  }

  record Primary(Transport transport) {
    CompletableFuture<Boolean> replicate(int number) {
      Payload payload = new Payload(number);
      try {
        return transport
            .send("node-a", payload)
            .thenCombine(transport.send("node-b", payload), Boolean::logicalAnd);
      } finally {
        payload.decRef();
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Transport transport = Boolean.getBoolean("fixed") ? new ReleasingTransport() : new Transport();
    Primary primary = new Primary(transport);
    ExecutorService network = Executors.newSingleThreadExecutor();
    for (int number = 0; number < 30; number++) {
      CompletableFuture<Boolean> replicated = primary.replicate(number);
      if (number == 21) {
        network.submit(() -> transport.nodeLeft("node-a")).get();
      }
      network.submit(() -> List.copyOf(transport.pending.keySet()).forEach(transport::responded));
      if (!replicated.join()) {
        System.out.println("bulk " + number + " missed a replica");
      }
    }
    network.shutdown();
    network.awaitTermination(1, TimeUnit.MINUTES);
    System.out.println("open payloads " + Payload.OPEN);
  }
}
