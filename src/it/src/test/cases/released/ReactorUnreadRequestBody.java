// What the server has buffered of an unread request body stays queued when the response closes the
// connection.
// source: reactor/reactor-netty issue 1286
// release: io.projectreactor.netty:reactor-netty:0.9.11.RELEASE
// mended: 0.9.12.RELEASE
// misblamed: the queue where it stays is named, and the fix has that queue discarded
// expect: Leak
//   suspect: HttpServerOperations\.cleanHandlerTask\(
import java.net.Socket;
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorUnreadRequestBody {
  public static void main(String[] args) throws Exception {
    LoopResources loops = LoopResources.create("server", 1, true);
    DisposableServer server =
        HttpServer.create()
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").runOn(loops))
            .handle(
                (request, response) ->
                    Mono.delay(Duration.ofMillis(200))
                        .then(Mono.error(new IllegalStateException("the database is down"))))
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      String request =
          "POST / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
              + "Content-Length: 5\r\n\r\nhello";
      socket.getOutputStream().write(request.getBytes());
      System.out.println(new String(socket.getInputStream().readAllBytes()).lines().findFirst());
    }
    Thread.sleep(200);
    server.disposeNow();
    loops.disposeLater(Duration.ZERO, Duration.ofSeconds(1)).block();
  }
}
