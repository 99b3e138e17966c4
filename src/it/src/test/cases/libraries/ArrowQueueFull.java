// A record batch that does not fit in the sender's queue is counted as dropped and left open.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: Leak
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

public class ArrowQueueFull {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static class Sender {
    final BlockingQueue<ArrowRecordBatch> queue = new ArrayBlockingQueue<>(3);
    int dropped;
    long sent;

    void publish(ArrowRecordBatch batch) { // suspect
      if (!queue.offer(batch)) {
        dropped++;
      }
    }

    void drain() {
      while (!queue.isEmpty()) {
        try (ArrowRecordBatch batch = queue.remove()) {
          sent += batch.computeBodyLength();
        }
      }
    }
  }

  static final class TidySender extends Sender {
    @Override
    void publish(ArrowRecordBatch batch) {
      if (!queue.offer(batch)) {
        dropped++;
        batch.close();
      }
    }
  }

  static ArrowRecordBatch measure(BufferAllocator allocator, int value) {
    IntVector readings = new IntVector("reading", allocator);
    try (VectorSchemaRoot root = VectorSchemaRoot.of(readings)) {
      readings.setSafe(0, value);
      root.setRowCount(1);
      return new VectorUnloader(root).getRecordBatch();
    }
  }

  public static void main(String[] args) {
    BufferAllocator allocator = new RootAllocator();
    Sender sender = FIXED ? new TidySender() : new Sender();
    for (int burst : new int[] {2, 3, 5, 1}) {
      for (int i = 0; i < burst; i++) {
        sender.publish(measure(allocator, i));
      }
      CompletableFuture.runAsync(sender::drain).join();
    }
    System.out.println("still allocated: " + allocator.getAllocatedMemory());
  }
}
