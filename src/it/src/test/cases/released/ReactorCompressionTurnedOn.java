// Turning compression on sends the HTTP/2 request down the pipeline, whose end frees it while the
// server still uses it.
// source: reactor/reactor-netty commit 25f6b39c3
// release: io.projectreactor.netty:reactor-netty:0.9.2.RELEASE
// mended: 0.9.4.RELEASE
// expect: OverRelease or UseAfterRelease
//   suspect: HttpServerOperations\.compression\(
import io.netty.buffer.ByteBufUtil;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorCompressionTurnedOn {
  static final String PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
  static final String SETTINGS = "000000040000000000";
  static final String GET_ROOT = "000006010500000001" + "828684410161";

  public static void main(String[] args) throws Exception {
    LoopResources loops = LoopResources.create("server", 1, true);
    CountDownLatch asked = new CountDownLatch(1);
    DisposableServer server =
        HttpServer.create()
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").runOn(loops))
            .protocol(HttpProtocol.H2C)
            .handle(
                (request, response) -> {
                  asked.countDown();
                  response.compression(true);
                  return request.receive().then().then(response.sendString(Mono.just("hi")).then());
                })
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket.getOutputStream().write(PREFACE.getBytes());
      socket.getOutputStream().write(ByteBufUtil.decodeHexDump(SETTINGS + GET_ROOT));
      asked.await();
      Thread.sleep(700);
    }
    server.disposeNow();
    loops.disposeLater().block();
  }
}
