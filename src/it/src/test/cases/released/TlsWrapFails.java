// Plain text that was taken from the queue of pending writes is lost when the TLS engine throws as
// it encrypts it.
// source: netty/netty pull 14647
// release: io.netty:netty-handler:4.1.116.Final
// mended: 4.1.117.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: SslHandler\.wrap\(
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslHandler;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

public class TlsWrapFails {
  public static void main(String[] args) throws Exception {
    SSLEngine engine = SSLContext.getDefault().createSSLEngine();
    engine.setUseClientMode(false);
    // No suite fits the protocol, so the engine cannot start a handshake.
    engine.setEnabledProtocols(new String[] {"TLSv1.3"});
    engine.setEnabledCipherSuites(new String[] {"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"});
    EmbeddedChannel channel = new EmbeddedChannel(new SslHandler(engine));
    ChannelFuture banner =
        channel.writeAndFlush(ByteBufUtil.writeAscii(channel.alloc(), "220 ready\r\n"));
    System.out.println("not sent: " + banner.cause());
    try {
      channel.finishAndReleaseAll();
    } catch (Exception e) {
      System.out.println("no handshake: " + e);
    }
  }
}
