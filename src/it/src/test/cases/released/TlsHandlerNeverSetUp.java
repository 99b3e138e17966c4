// The TLS handler releases its engine as the last step of its removal, and an earlier step throws
// if the handler was never set up.
// source: netty/netty pull 11605
// release: io.netty:netty-handler:4.1.67.Final
// mended: 4.1.68.Final
// libraries: io.netty:netty-tcnative-boringssl-static:2.0.42.Final
// options: app=io.netty.handler
// misblamed: the handler knows the engine only as an SSLEngine
// expect: Leak
//   objectClass: Engine
//   suspect: SslHandler\.handlerRemoved0\(
// expect: Leak
//   objectClass: Context
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipelineException;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

public class TlsHandlerNeverSetUp {
  static final class GuardedSslHandler extends SslHandler {
    GuardedSslHandler(SSLEngine engine) {
      super(engine);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
      if (!(ctx.channel().remoteAddress() instanceof InetSocketAddress)) {
        throw new IllegalStateException("the peer has no address to verify");
      }
      super.handlerAdded(ctx);
    }
  }

  public static void main(String[] args) throws SSLException {
    SslContext context =
        SslContextBuilder.forClient().sslProvider(SslProvider.OPENSSL_REFCNT).build();
    EmbeddedChannel channel = new EmbeddedChannel();
    channel.pipeline().addLast(new GuardedSslHandler(context.newEngine(channel.alloc())));
    try {
      channel.finishAndReleaseAll();
    } catch (ChannelPipelineException e) {
      System.out.println("refused: " + e.getCause());
    }
    ReferenceCountUtil.release(context);
  }
}
