// A retained piece of the header block is lost when there is no memory for the frame's own header.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http2:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: DefaultHttp2FrameWriter\.writeHeadersInternal\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.DefaultHttp2FrameWriter;
import io.netty.handler.codec.http2.DefaultHttp2Headers;

public class HeadersFrameOutOfMemory {
  static final class OneBufferLeft extends PooledByteBufAllocator {
    private int left = 1;

    OneBufferLeft() {
      super(true);
    }

    @Override
    protected ByteBuf newDirectBuffer(int initialCapacity, int maxCapacity) {
      if (left-- <= 0) {
        throw new OutOfMemoryError("direct memory is used up");
      }
      return super.newDirectBuffer(initialCapacity, maxCapacity);
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new ChannelInboundHandlerAdapter());
    channel.config().setAllocator(new OneBufferLeft());
    ChannelHandlerContext ctx = channel.pipeline().firstContext();
    try (DefaultHttp2FrameWriter writer = new DefaultHttp2FrameWriter()) {
      writer.writeHeaders(
          ctx, 1, new DefaultHttp2Headers().status("200"), 0, true, ctx.newPromise());
    } catch (OutOfMemoryError e) {
      System.out.println("not sent: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
