// The chunk writer still remembers a message while it writes it, so a change of writability during
// that write sends it again.
// source: netty/netty commit 8d78893a76
// release: io.netty:netty-handler:4.1.22.Final
// mended: 4.1.23.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// options: app=io.netty.handler
// expect: OverRelease or UseAfterRelease
//   suspect: ChunkedWriteHandler\.doFlush\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.stream.ChunkedWriteHandler;

public class FlushWhenUnwritable {
  public static void main(String[] args) {
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new ChunkedWriteHandler(),
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelWritabilityChanged(ChannelHandlerContext ctx) {
                if (!ctx.channel().isWritable()) {
                  ctx.flush();
                }
              }
            });
    channel.writeAndFlush(channel.alloc().directBuffer().writeZero(100_000));
    try {
      for (ByteBuf sent; (sent = channel.readOutbound()) != null; ) {
        System.out.println("sent " + sent.readableBytes() + " bytes, count " + sent.refCnt());
        sent.release();
      }
      channel.checkException();
    } catch (RuntimeException e) {
      System.out.println("failed: " + e);
    }
    channel.close();
  }
}
