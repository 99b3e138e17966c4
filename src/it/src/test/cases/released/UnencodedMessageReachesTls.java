// The TLS handler refuses a message that is not a plain buffer, and does not release it.
// source: netty/netty commit 570d96d8c2
// release: io.netty:netty-handler:4.1.16.Final
// mended: 4.1.17.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: SslHandler\.write\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.DefaultByteBufHolder;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslHandler;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

public class UnencodedMessageReachesTls {
  public static void main(String[] args) throws Exception {
    SSLEngine engine = SSLContext.getDefault().createSSLEngine();
    engine.setUseClientMode(false);
    EmbeddedChannel channel = new EmbeddedChannel(new SslHandler(engine));
    ByteBuf text = ByteBufUtil.writeAscii(channel.alloc(), "no encoder takes this");
    ChannelFuture write = channel.write(new DefaultByteBufHolder(text));
    System.out.println("refused: " + write.cause());
    channel.close();
    channel.releaseOutbound();
  }
}
