// When the write of an object fails, Netty releases it and then the outbound releases it again.
// source: reactor/reactor-netty pull 3448
// release: io.projectreactor.netty:reactor-netty-core:1.1.22
// mended: 1.1.23
// expect: OverRelease or UseAfterRelease
//   suspect: ReactorNetty\$OutboundThen\.(<init>|lambda\$new)
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToByteEncoder;
import reactor.netty.Connection;
import reactor.netty.DisposableServer;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpServer;

public class ReactorFailedWriteOfObject {
  static final class ShortFrames extends MessageToByteEncoder<ByteBuf> {
    @Override
    protected void encode(ChannelHandlerContext ctx, ByteBuf body, ByteBuf out) {
      if (body.readableBytes() > 255) {
        throw new IllegalArgumentException("too long for a frame");
      }
      out.writeByte(body.readableBytes()).writeBytes(body);
    }
  }

  public static void main(String[] args) {
    LoopResources loops = LoopResources.create("both", 1, true);
    DisposableServer server = TcpServer.create().host("127.0.0.1").runOn(loops).bindNow();
    Connection client =
        TcpClient.newConnection().host("127.0.0.1").port(server.port()).runOn(loops).connectNow();
    client.addHandlerLast(new ShortFrames());
    // The caller keeps a count of its own, so that it could try another server.
    ByteBuf report = client.outbound().alloc().buffer().writeZero(300);
    try {
      client.outbound().sendObject(report.retain()).then().block();
    } catch (RuntimeException e) {
      System.out.println("not sent: " + e);
    }
    try {
      report.release();
    } catch (IllegalStateException e) {
      System.out.println("already freed: " + e);
    }
    client.disposeNow();
    server.disposeNow();
    loops.disposeLater().block();
  }
}
