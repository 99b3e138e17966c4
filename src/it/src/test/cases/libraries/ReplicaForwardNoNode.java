// A primary forwards each bulk request to its replicas, holding the bytes until they answer.
// libraries: opensearch
// expect: OverRelease or UseAfterRelease
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class ReplicaForwardNoNode {
  static final class Bytes extends AbstractRefCounted {
    Bytes() {
      super("bulk");
    }

    @Override
    protected void closeInternal() {}
  }

  record Bulk(int id, Bytes bytes) {}

  static final class Transport {
    private final Map<String, Consumer<Bulk>> nodes = Map.of("a", bulk -> {}, "b", bulk -> {});

    Consumer<Bulk> connection(String node) throws IOException {
      Consumer<Bulk> connection = nodes.get(node);
      if (connection == null) {
        throw new IOException(node + " is not connected");
      }
      return connection;
    }
  }

  static class Replicator {
    final Transport transport = new Transport();
    final Queue<Runnable> responses = new ConcurrentLinkedQueue<>();

    void forward(String node, Bulk bulk) { // suspect
      try {
        Consumer<Bulk> connection = transport.connection(node);
        bulk.bytes().incRef();
        connection.accept(bulk);
        responses.add(() -> bulk.bytes().decRef());
      } catch (IOException e) {
        System.out.println(e.getMessage());
        bulk.bytes().decRef();
      }
    }

    void readResponses() {
      Runnable response;
      while ((response = responses.poll()) != null) {
        response.run();
      }
    }
  }

  static final class ReplicatorV2 extends Replicator {
    @Override
    void forward(String node, Bulk bulk) {
      bulk.bytes().incRef();
      try {
        transport.connection(node).accept(bulk);
        responses.add(() -> bulk.bytes().decRef());
      } catch (IOException e) {
        System.out.println(e.getMessage());
        bulk.bytes().decRef();
      }
    }
  }

  static void handle(Replicator replicator, Bulk bulk, List<String> replicas) {
    try {
      for (String node : replicas) {
        replicator.forward(node, bulk);
      }
    } finally {
      bulk.bytes().decRef();
    }
  }

  public static void main(String[] args) throws Exception {
    Replicator replicator = Boolean.getBoolean("fixed") ? new ReplicatorV2() : new Replicator();
    for (int i = 0; i < 25; i++) {
      handle(replicator, new Bulk(i, new Bytes()), List.of("a", i == 17 ? "c" : "b"));
      CompletableFuture.runAsync(replicator::readResponses).join();
    }
  }
}
