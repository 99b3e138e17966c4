package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Queue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Cuts a buffer into 1 to 50 retained slices, queues them all, then consumes them. */
@State(Scope.Thread)
@Workload(Category.POOLED)
public class Slices {
  private static final int MOST = 50;

  private final Queue<ByteBuf> outstanding = new ArrayDeque<>();
  private int records;

  @Benchmark
  public long outstanding() {
    records = records % MOST + 1;
    ByteBuf batch = ByteBufAllocator.DEFAULT.directBuffer(MOST * Long.BYTES);
    try {
      split(batch.writeZero(records * Long.BYTES));
    } finally {
      batch.release();
    }
    return drain();
  }

  private void split(ByteBuf batch) {
    while (batch.isReadable()) {
      outstanding.add(batch.readRetainedSlice(Long.BYTES));
    }
  }

  private long drain() {
    long sum = 0;
    for (ByteBuf slice = outstanding.poll(); slice != null; slice = outstanding.poll()) {
      sum += slice.readLong();
      slice.release();
    }
    return sum;
  }
}
