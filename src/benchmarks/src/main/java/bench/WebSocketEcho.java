package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One masked WebSocket frame, decoded and sent back. */
@State(Scope.Thread)
@Warmup(iterations = 12)
@Workload(Category.POOLED)
public class WebSocketEcho {
  private static final int PAYLOAD = 100;
  private static final int UNMASKED_HEADER = 2;

  private final byte[] frame = maskedFrame();
  private final EmbeddedChannel channel =
      new EmbeddedChannel(
          new WebSocket13FrameDecoder(true, false, 1024),
          new WebSocket13FrameEncoder(false),
          new Echo());

  @Benchmark
  public int embedded() {
    return Wire.exchange(channel, frame, UNMASKED_HEADER + PAYLOAD);
  }

  @TearDown
  public void close() {
    channel.finishAndReleaseAll();
  }

  private static byte[] maskedFrame() {
    EmbeddedChannel client = new EmbeddedChannel(new WebSocket13FrameEncoder(true));
    client.writeOutbound(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(new byte[PAYLOAD])));
    ByteBuf encoded = client.readOutbound();
    try {
      return ByteBufUtil.getBytes(encoded);
    } finally {
      encoded.release();
    }
  }

  private static final class Echo extends SimpleChannelInboundHandler<WebSocketFrame> {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports through the pipeline.
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
      context.writeAndFlush(frame.retain(), context.voidPromise());
    }
  }
}
