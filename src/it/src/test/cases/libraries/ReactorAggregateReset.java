// When the client resets, aggregate() releases the pieces that it has collected in a discard hook,
// and so does the hook of the send that reads from it. The twin reads piece by piece.
// libraries: reactor-spring
// expect: OverRelease
//   suspect: ByteBufFlux\.lambda\$aggregate
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

public class ReactorAggregateReset {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  public static void main(String[] args) throws Exception {
    CountDownLatch reading = new CountDownLatch(1);
    CountDownLatch failed = new CountDownLatch(1);
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .handle(
                (request, response) -> {
                  ByteBufFlux body =
                      ByteBufFlux.fromInbound(
                          request.receiveObject().doOnNext(piece -> reading.countDown()),
                          response.alloc());
                  Mono<String> text =
                      FIXED
                          ? body.asString().reduce("", String::concat)
                          : body.aggregate().asString();
                  return response.sendString(text.doOnError(cause -> failed.countDown()));
                })
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket.setSoLinger(true, 0);
      socket
          .getOutputStream()
          .write(
              "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\nhello"
                  .getBytes(StandardCharsets.US_ASCII));
      reading.await();
    }
    failed.await();
    server.disposeNow();
  }
}
