package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** Allocates a buffer, writes, retains, reads and releases twice. */
@State(Scope.Thread)
@Workload(Category.HEADLINE)
public class Churn {
  private static final int BATCH = 256;

  /** With JMH's own frames this makes a stack about 30 deep, which a stack trace has to walk. */
  private static final int EXTRA_FRAMES = 15;

  private final ByteBufAllocator allocator = ByteBufAllocator.DEFAULT;

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public long oneThread() {
    return descend(EXTRA_FRAMES);
  }

  @Benchmark
  @Threads(2)
  @OperationsPerInvocation(BATCH)
  public long twoThreads() {
    return descend(EXTRA_FRAMES);
  }

  private long descend(int frames) {
    if (frames > 0) {
      return descend(frames - 1);
    }
    long sum = 0;
    for (int i = 0; i < BATCH; i++) {
      sum += produce(i);
    }
    return sum;
  }

  private long produce(long value) {
    ByteBuf buffer = allocator.directBuffer(256);
    try {
      buffer.writeLong(value);
      return consume(buffer.retain());
    } finally {
      buffer.release();
    }
  }

  private static long consume(ByteBuf buffer) {
    try {
      return buffer.readLong();
    } finally {
      buffer.release();
    }
  }
}
