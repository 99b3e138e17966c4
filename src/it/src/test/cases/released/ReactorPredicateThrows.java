// When the compression predicate throws, sendObject releases the body, and so does its error hook.
// source: reactor/reactor-netty pull 3246
// release: io.projectreactor.netty:reactor-netty-http:1.1.19
// mended: 1.1.20
// expect: OverRelease
//   suspect: HttpOperations\.(lambda\$)?sendObject
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;

public class ReactorPredicateThrows {
  public static void main(String[] args) throws IOException {
    ByteBuf page = ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "a page that is kept");
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .compress(
                (request, response) -> {
                  throw new IllegalStateException("no content type");
                })
            .handle((request, response) -> response.sendObject(page.retain()))
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket
          .getOutputStream()
          .write(
              "GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"
                  .getBytes(StandardCharsets.US_ASCII));
      socket.getInputStream().readAllBytes();
    }
    server.disposeNow();
    HttpResources.disposeLoopsAndConnectionsLater(Duration.ZERO, Duration.ofSeconds(30)).block();
    try {
      page.release();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the page was already freed");
    }
  }
}
