// Buffers that wait in the queue of a stream that is being sent are dropped when the peer goes
// away.
// source: reactor/reactor-netty pull 1172
// release: io.projectreactor.netty:reactor-netty:0.9.8.RELEASE
// mended: 0.9.10.RELEASE
// expect: Leak
//   suspect: MonoSendMany\$SendManyInner\.
import io.netty.buffer.ByteBuf;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import reactor.core.publisher.Flux;
import reactor.netty.DisposableServer;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpServer;

public class ReactorQueuedBehindSend {
  public static void main(String[] args) throws Exception {
    LoopResources loops = LoopResources.create("server", 1, true);
    CountDownLatch ended = new CountDownLatch(1);
    DisposableServer server =
        TcpServer.create()
            .host("127.0.0.1")
            .runOn(loops)
            .handle(
                (inbound, outbound) ->
                    outbound.send(
                        Flux.<ByteBuf>create(
                            sink -> {
                              sink.onDispose(ended::countDown);
                              for (int i = 0; i < 400; i++) {
                                sink.next(outbound.alloc().buffer().writeZero(64 * 1024));
                              }
                            })))
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket.getInputStream().read();
      Thread.sleep(500);
    }
    ended.await();
    server.disposeNow();
    loops.disposeLater(Duration.ZERO, Duration.ofSeconds(1)).block();
  }
}
