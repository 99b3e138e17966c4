package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Encodes into a heap buffer that only the collector has to free. */
@State(Scope.Thread)
@Workload(Category.UNPOOLED)
public class UnpooledHeap {
  private long sequence;

  @Benchmark
  public long buffers() {
    ByteBuf message = encode(sequence++);
    try {
      return message.readLong();
    } finally {
      message.release();
    }
  }

  private static ByteBuf encode(long value) {
    return Unpooled.buffer(64).writeLong(value);
  }
}
