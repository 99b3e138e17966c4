// An HTTP/2 DATA frame with padding and no payload is written without releasing its buffer.
// source: netty/netty pull 11633
// release: io.netty:netty-codec-http2:4.1.67.Final
// mended: 4.1.68.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: DefaultHttp2FrameWriter\.writeData\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.DefaultHttp2FrameWriter;

public class EmptyPaddedDataFrame {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new ChannelInboundHandlerAdapter());
    ChannelHandlerContext ctx = channel.pipeline().firstContext();
    try (DefaultHttp2FrameWriter writer = new DefaultHttp2FrameWriter()) {
      for (int length : new int[] {300, 120, 0}) {
        ByteBuf data = ctx.alloc().directBuffer(512).writeZero(length);
        writer.writeData(ctx, 3, data, 16, length == 0, ctx.newPromise());
      }
    }
    channel.flush();
    channel.finishAndReleaseAll();
  }
}
