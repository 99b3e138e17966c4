// An empty buffer in a stream that is being sent is skipped without a release.
// source: reactor/reactor-netty commit f2dee03bd
// release: io.projectreactor.netty:reactor-netty:0.8.13.RELEASE
// mended: 0.8.14.RELEASE
// expect: Leak
//   suspect: MonoSendMany\$SendManyInner\.run
import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import reactor.core.publisher.Flux;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorEmptyPiece {
  public static void main(String[] args) throws IOException {
    LoopResources loops = LoopResources.create("server", 1, true);
    DisposableServer server =
        HttpServer.create()
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").runOn(loops))
            .handle(
                (request, response) ->
                    response.send(
                        Flux.just("one", "", "two")
                            .map(text -> ByteBufUtil.writeAscii(response.alloc(), text))))
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket
          .getOutputStream()
          .write(
              "GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"
                  .getBytes(StandardCharsets.US_ASCII));
      System.out.println(socket.getInputStream().readAllBytes().length + " bytes");
    }
    server.disposeNow();
    loops.disposeLater().block();
  }
}
