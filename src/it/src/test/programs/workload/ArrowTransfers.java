package workload;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.util.TransferPair;

/**
 * Fills vectors for some seconds and transfers them to another allocator and thread. Closing the
 * allocators has Arrow itself confirm that nothing leaked.
 */
public final class ArrowTransfers {
  public static void main(String[] args) throws Exception {
    Instant end = Instant.now().plusSeconds(Long.parseLong(args[0]));
    ExecutorService consumer = Executors.newSingleThreadExecutor();
    try (BufferAllocator root = new RootAllocator();
        BufferAllocator source = root.newChildAllocator("source", 0, Long.MAX_VALUE);
        BufferAllocator target = root.newChildAllocator("target", 0, Long.MAX_VALUE)) {
      Queue<Future<Integer>> pending = new ArrayDeque<>();
      long rows = 0;
      for (int i = 0; i < 100 || Instant.now().isBefore(end); i++) {
        try (VectorSchemaRoot table = fill(source, 16 + i % 500)) {
          ArrowRecordBatch batch = new VectorUnloader(table).getRecordBatch();
          VectorSchemaRoot copy = VectorSchemaRoot.create(table.getSchema(), target);
          pending.add(consumer.submit(() -> load(batch, copy)));

          TransferPair part = table.getVector("name").getTransferPair(target);
          part.splitAndTransfer(i % 8, 8);
          pending.add(consumer.submit(() -> consume(part.getTo())));

          TransferPair whole = table.getVector("id").getTransferPair(target);
          whole.transfer();
          pending.add(consumer.submit(() -> consume(whole.getTo())));
        }
        while (pending.size() > 64) {
          rows += pending.remove().get();
        }
      }
      for (Future<Integer> each : pending) {
        rows += each.get();
      }
      System.out.println("rows " + rows);
    } finally {
      consumer.shutdown();
    }
  }

  private static VectorSchemaRoot fill(BufferAllocator allocator, int rows) {
    IntVector ids = new IntVector("id", allocator);
    VarCharVector names = new VarCharVector("name", allocator);
    ids.allocateNew(8);
    names.allocateNew(64, 8);
    for (int row = 0; row < rows; row++) {
      ids.setSafe(row, row);
      names.setSafe(row, ("name" + row).getBytes(StandardCharsets.UTF_8));
    }
    VectorSchemaRoot table = VectorSchemaRoot.of(ids, names);
    table.setRowCount(rows);
    return table;
  }

  private static int load(ArrowRecordBatch batch, VectorSchemaRoot table) {
    try (batch;
        table) {
      new VectorLoader(table).load(batch);
      return table.getRowCount();
    }
  }

  private static int consume(ValueVector vector) {
    try (vector) {
      return vector.getValueCount();
    }
  }
}
