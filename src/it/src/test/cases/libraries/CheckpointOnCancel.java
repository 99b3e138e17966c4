// A query is cancelled while it holds its first block. The block goes to the checkpoint store and
// to the client as a partial result, and both close it.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: OverRelease or UseAfterRelease
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

public class CheckpointOnCancel {
  record Block(long firstRow, ArrowBuf data) implements AutoCloseable {
    @Override
    public void close() {
      data.close();
    }
  }

  record Result(boolean partial, Block block) {}

  static final class Checkpoints implements AutoCloseable {
    private final Map<String, Block> saved = new ConcurrentHashMap<>();

    void keep(String query, Block block) {
      saved.put(query, block);
    }

    @Override
    public void close() {
      saved.values().forEach(Block::close);
      saved.clear();
    }
  }

  static class Aggregation {
    final CompletableFuture<Result> result = new CompletableFuture<>();
    Block current;

    void start(BufferAllocator allocator) {
      current = new Block(0, allocator.buffer(128));
      current.data().setLong(0, 0);
    }

    void add(long value) {
      current.data().setLong(0, current.data().getLong(0) + value);
    }

    void cancel(Checkpoints checkpoints) { // suspect
      Block block = current;
      current = null;
      checkpoints.keep("q1", block);
      result.complete(new Result(true, block));
    }
  }

  static final class SharingAggregation extends Aggregation {
    @Override
    void cancel(Checkpoints checkpoints) {
      Block block = current;
      current = null;
      block.data().getReferenceManager().retain();
      checkpoints.keep("q1", block);
      result.complete(new Result(true, block));
    }
  }

  static final class Client {
    static String render(Result result) {
      try (Block block = result.block()) {
        return (result.partial() ? "at least " : "") + block.data().getLong(0);
      }
    }
  }

  static void run(Aggregation aggregation) throws Exception {
    ExecutorService network = Executors.newSingleThreadExecutor();
    try (BufferAllocator allocator = new RootAllocator();
        Checkpoints checkpoints = new Checkpoints()) {
      CompletableFuture<String> text = aggregation.result.thenApplyAsync(Client::render, network);
      aggregation.start(allocator);
      for (int i = 1; i <= 10; i++) {
        aggregation.add(i);
      }
      aggregation.cancel(checkpoints);
      System.out.println(text.join());
    } catch (IllegalStateException e) {
      System.out.println("caught " + e);
    }
    network.shutdown();
    network.awaitTermination(5, TimeUnit.SECONDS);
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? new SharingAggregation() : new Aggregation());
  }
}
