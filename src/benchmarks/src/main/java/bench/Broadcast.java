package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.LengthFieldPrepender;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One message, framed and written to eight subscribers. */
@State(Scope.Thread)
@Warmup(iterations = 12)
@Workload(Category.POOLED)
public class Broadcast {
  private final List<EmbeddedChannel> subscribers =
      Stream.generate(() -> new EmbeddedChannel(new LengthFieldPrepender(2))).limit(8).toList();
  private long sequence;

  @Benchmark
  public int toEight() {
    publish(ByteBufAllocator.DEFAULT.directBuffer(64).writeLong(sequence++));
    int written = 0;
    for (EmbeddedChannel subscriber : subscribers) {
      written += Wire.drain(subscriber);
    }
    return written;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports through the pipeline.
  private void publish(ByteBuf message) {
    try {
      for (EmbeddedChannel subscriber : subscribers) {
        subscriber.writeAndFlush(message.retainedDuplicate(), subscriber.voidPromise());
      }
    } finally {
      message.release();
    }
  }

  @TearDown
  public void close() {
    subscribers.forEach(EmbeddedChannel::finishAndReleaseAll);
  }
}
