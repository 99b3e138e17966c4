// A batch whose send times out is handed to the spiller. The hand-over retains its buffers for
// a copy of the batch, although the copy's constructor retains them too.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: Leak
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

public class ArrowSpillAfterSendTimeout {
  record Outgoing(String receiver, ArrowRecordBatch batch) {}

  static final class Spiller {
    final Queue<Outgoing> waiting = new ConcurrentLinkedQueue<>();
    long spilled;

    void writeAll() {
      for (Outgoing next; (next = waiting.poll()) != null; ) {
        try (ArrowRecordBatch batch = next.batch()) {
          spilled += batch.computeBodyLength();
        }
      }
    }
  }

  static class Exchange {
    final Spiller spiller = new Spiller();

    CompletableFuture<Void> send(Outgoing outgoing, CompletableFuture<Void> credit) {
      return credit
          .orTimeout(20, TimeUnit.MILLISECONDS)
          .thenRun(() -> System.out.println("sent " + outgoing.batch().getLength() + " rows"))
          .exceptionally(
              timeout -> {
                spill(outgoing);
                return null;
              })
          .whenComplete((done, failure) -> outgoing.batch().close());
    }

    void spill(Outgoing outgoing) { // suspect
      ArrowRecordBatch batch = outgoing.batch();
      List<ArrowBuf> buffers = new ArrayList<>();
      for (ArrowBuf buffer : batch.getBuffers()) {
        buffer.getReferenceManager().retain();
        buffers.add(buffer);
      }
      ArrowRecordBatch copy = new ArrowRecordBatch(batch.getLength(), batch.getNodes(), buffers);
      spiller.waiting.add(new Outgoing(outgoing.receiver(), copy));
    }
  }

  static final class BalancedExchange extends Exchange {
    @Override
    void spill(Outgoing outgoing) {
      ArrowRecordBatch batch = outgoing.batch();
      List<ArrowBuf> buffers = new ArrayList<>(batch.getBuffers());
      ArrowRecordBatch copy = new ArrowRecordBatch(batch.getLength(), batch.getNodes(), buffers);
      spiller.waiting.add(new Outgoing(outgoing.receiver(), copy));
    }
  }

  static Outgoing produce(BufferAllocator allocator) {
    Float8Vector totals = new Float8Vector("total", allocator);
    try (VectorSchemaRoot root = VectorSchemaRoot.of(totals)) {
      for (int row = 0; row < 10; row++) {
        totals.setSafe(row, row * 1.5);
      }
      root.setRowCount(10);
      return new Outgoing("node-2", new VectorUnloader(root).getRecordBatch());
    }
  }

  static void run(Exchange exchange) {
    BufferAllocator allocator = new RootAllocator();
    exchange.send(produce(allocator), new CompletableFuture<>()).join();
    CompletableFuture.runAsync(exchange.spiller::writeAll).join();
    System.out.println("spilled " + exchange.spiller.spilled);
    try {
      allocator.close();
    } catch (IllegalStateException e) {
      System.out.println("caught " + e.getMessage().lines().findFirst().orElse(""));
    }
  }

  public static void main(String[] args) {
    run(Boolean.getBoolean("fixed") ? new BalancedExchange() : new Exchange());
  }
}
