// When the compression predicate throws, send loses the body.
// source: reactor/reactor-netty commit 8a5cfffe9
// release: io.projectreactor.netty:reactor-netty:0.8.13.RELEASE
// mended: 0.8.14.RELEASE
// expect: Leak
//   suspect: HttpOperations\.(lambda\$)?send[$(]
import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorPredicateThrowsOnSend {
  public static void main(String[] args) throws IOException {
    LoopResources loops = LoopResources.create("server", 1, true);
    DisposableServer server =
        HttpServer.create()
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").runOn(loops))
            .compress(
                (request, response) -> {
                  throw new IllegalStateException("no content type");
                })
            .handle(
                (request, response) ->
                    response.send(
                        Mono.fromSupplier(
                            () -> ByteBufUtil.writeAscii(response.alloc(), "a page"))))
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
