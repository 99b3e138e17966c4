package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.DefaultByteBufHolder;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.MessageToMessageDecoder;
import java.nio.ByteBuffer;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One read of 16 small frames, each decoded, passed through three handlers and answered. */
@State(Scope.Thread)
@Warmup(iterations = 12)
@Workload(Category.POOLED)
public class SmallMessages {
  private static final int FRAMES = 16;
  private static final int PAYLOAD = 14;

  private final byte[] read = frames();
  private final EmbeddedChannel channel =
      new EmbeddedChannel(
          new LengthFieldBasedFrameDecoder(1024, 0, Short.BYTES, 0, Short.BYTES),
          new HeartbeatFilter(),
          new CommandDecoder(),
          new Acknowledger());

  @Benchmark
  public int pipeline() {
    return Wire.exchange(channel, read, FRAMES * Long.BYTES);
  }

  @TearDown
  public void close() {
    channel.finishAndReleaseAll();
  }

  private static byte[] frames() {
    ByteBuffer bytes = ByteBuffer.allocate(FRAMES * (Short.BYTES + PAYLOAD));
    for (int id = 0; id < FRAMES; id++) {
      bytes.putShort((short) PAYLOAD).putInt(id).put(new byte[PAYLOAD - Integer.BYTES]);
    }
    return bytes.array();
  }

  private static final class Command extends DefaultByteBufHolder {
    private final int id;

    Command(int id, ByteBuf body) {
      super(body);
      this.id = id;
    }
  }

  private static final class HeartbeatFilter extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ByteBuf frame = (ByteBuf) message;
      if (frame.isReadable()) {
        context.fireChannelRead(frame);
      } else {
        frame.release();
      }
    }
  }

  private static final class CommandDecoder extends MessageToMessageDecoder<ByteBuf> {
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf frame, List<Object> out) {
      out.add(new Command(frame.readInt(), frame.retain()));
    }
  }

  private static final class Acknowledger extends SimpleChannelInboundHandler<Command> {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports through the pipeline.
    protected void channelRead0(ChannelHandlerContext context, Command command) {
      ByteBuf receipt = context.alloc().buffer(Long.BYTES);
      receipt.writeInt(command.id).writeInt(command.content().readableBytes());
      context.write(receipt, context.voidPromise());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      context.flush();
    }
  }
}
