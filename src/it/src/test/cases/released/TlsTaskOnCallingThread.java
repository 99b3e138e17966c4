// A task that runs on the calling thread resumes the TLS decoder inside its own read, which frees
// the input in use.
// source: netty/netty pull 11854
// release: io.netty:netty-handler:4.1.70.Final
// mended: 4.1.71.Final
// libraries: io.netty:netty-tcnative-boringssl-static:2.0.46.Final
// flags: --add-exports=java.base/sun.security.x509=ALL-UNNAMED
// options: app=io.netty.handler
// newest: 17
// misblamed: the fix removes a re-entry, in a method that never has the object
// expect: OverRelease or UseAfterRelease
//   suspect: SslHandler\$SslTasksRunner\.runComplete\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.SelfSignedCertificate;
import javax.net.ssl.SSLException;

public class TlsTaskOnCallingThread {
  static EmbeddedChannel open(SslContextBuilder builder) throws SSLException {
    SslContext context = builder.sslProvider(SslProvider.OPENSSL).protocols("TLSv1.2").build();
    return new EmbeddedChannel(context.newHandler(ByteBufAllocator.DEFAULT, Runnable::run));
  }

  static void carry(EmbeddedChannel from, EmbeddedChannel to) {
    for (ByteBuf bytes; to.isOpen() && (bytes = from.readOutbound()) != null; ) {
      try {
        to.writeInbound(bytes);
      } catch (RuntimeException e) {
        System.out.println("read failed: " + e);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    SelfSignedCertificate identity = new SelfSignedCertificate("localhost", "EC", 256);
    EmbeddedChannel server = open(SslContextBuilder.forServer(identity.key(), identity.cert()));
    EmbeddedChannel client = open(SslContextBuilder.forClient().trustManager(identity.cert()));
    for (int round = 0; round < 4; round++) {
      carry(client, server);
      carry(server, client);
    }
    System.out.println("still connected: " + (client.isOpen() && server.isOpen()));
    client.finishAndReleaseAll();
    server.finishAndReleaseAll();
    identity.delete();
  }
}
