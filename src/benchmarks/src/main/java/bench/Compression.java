package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.compression.SnappyFrameDecoder;
import io.netty.handler.codec.compression.SnappyFrameEncoder;
import java.nio.charset.StandardCharsets;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A short record through Snappy and back, which calls the buffers' accessors all the time. */
@State(Scope.Thread)
@Warmup(iterations = 12)
@Workload(Category.POOLED)
public class Compression {
  private final byte[] record =
      "level=info path=/orders status=200 ".repeat(4).getBytes(StandardCharsets.US_ASCII);
  private final EmbeddedChannel sender = new EmbeddedChannel(new SnappyFrameEncoder());
  private final EmbeddedChannel receiver = new EmbeddedChannel(new SnappyFrameDecoder());

  @Benchmark
  public int roundTrip() {
    sender.writeOutbound(sender.alloc().directBuffer(record.length).writeBytes(record));
    ByteBuf packed = sender.readOutbound();
    receiver.writeInbound(packed);
    ByteBuf unpacked = receiver.readInbound();
    try {
      return unpacked.readableBytes();
    } finally {
      unpacked.release();
    }
  }

  @TearDown
  public void close() {
    sender.finishAndReleaseAll();
    receiver.finishAndReleaseAll();
  }
}
