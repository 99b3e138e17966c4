// A write that also flushes keeps its message when the promise is rejected, although a plain write
// releases it.
// source: netty/netty pull 8769
// release: io.netty:netty-transport:4.1.33.Final
// mended: 4.1.34.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// options: app=io.netty.channel
// expect: Leak
//   suspect: AbstractChannelHandlerContext\.(write|writeAndFlush)\(
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;

public class FlushWithExpiredPromise {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel();
    ChannelPromise promise = channel.newPromise();
    promise.tryFailure(new IOException("the deadline passed before the reply was ready"));
    try {
      channel.writeAndFlush(ByteBufUtil.writeAscii(channel.alloc(), "late reply"), promise);
    } catch (IllegalArgumentException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
