package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Frames a body between a header and a trailer, without copying it. */
@State(Scope.Thread)
@Workload(Category.POOLED)
public class Composites {
  private final ByteBufAllocator allocator = ByteBufAllocator.DEFAULT;
  private long sequence;

  @Benchmark
  public long threeParts() {
    ByteBuf message = frame(allocator.directBuffer(64).writeLong(sequence++));
    try {
      return message.readInt() + message.readLong() + message.readByte();
    } finally {
      message.release();
    }
  }

  private ByteBuf frame(ByteBuf body) {
    ByteBuf header = allocator.directBuffer(Integer.BYTES).writeInt(body.readableBytes());
    ByteBuf trailer = allocator.directBuffer(1).writeByte('\n');
    return allocator.compositeDirectBuffer(3).addComponents(true, header, body, trailer);
  }
}
