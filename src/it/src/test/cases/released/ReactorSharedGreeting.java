// A message that was written is released once more when the connection ends, which takes a count
// from its other owner.
// source: reactor/reactor-netty commit 7d385c799
// release: io.projectreactor.netty:reactor-netty:0.8.6.RELEASE
// mended: 0.8.8.RELEASE
// libraries: io.netty:netty-handler:4.1.36.Final io.netty:netty-buffer:4.1.36.Final
// libraries: io.netty:netty-transport:4.1.36.Final
// flags: -Dreactor.netty.native=false
// expect: OverRelease or UseAfterRelease
//   suspect: ChannelOperations\.(lambda\$)?sendObject
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;
import java.net.Socket;
import reactor.netty.DisposableServer;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpServer;

public class ReactorSharedGreeting {
  public static void main(String[] args) throws Exception {
    LoopResources loops = LoopResources.create("server", 1, true);
    ByteBuf greeting = PooledByteBufAllocator.DEFAULT.buffer().writeBytes("welcome".getBytes());
    DisposableServer server =
        TcpServer.create()
            .host("127.0.0.1")
            .runOn(loops)
            .handle((inbound, outbound) -> outbound.sendObject(greeting.duplicate().retain()))
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      System.out.println(new String(socket.getInputStream().readNBytes(7)));
    }
    Thread.sleep(300);
    server.disposeNow();
    loops.disposeLater().block();
    try {
      greeting.release();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the greeting was already freed");
    }
  }
}
