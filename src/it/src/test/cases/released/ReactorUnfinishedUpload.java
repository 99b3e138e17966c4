// The form decoder releases an unfinished upload that Netty's own clean-up has just released.
// source: reactor/reactor-netty pull 3749
// release: io.projectreactor.netty:reactor-netty-http:1.2.5
// mended: 1.2.6
// expect: OverRelease
//   suspect: ReactorNettyHttpPost(Multipart|Standard)RequestDecoder\.destroy\(
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorUnfinishedUpload {
  public static void main(String[] args) throws Exception {
    LoopResources loops = LoopResources.create("server", 1, true);
    CountDownLatch ended = new CountDownLatch(1);
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .runOn(loops)
            .handle(
                (request, response) ->
                    request
                        .receiveForm(form -> form.maxSize(100))
                        .doOnError(error -> System.out.println("refused: " + error))
                        .onErrorComplete()
                        .then()
                        .doFinally(signal -> ended.countDown()))
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      String start =
          "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000\r\n"
              + "Content-Type: multipart/form-data; boundary=edge\r\n\r\n--edge\r\n"
              + "Content-Disposition: form-data; name=\"photo\"; filename=\"a.png\"\r\n"
              + "Content-Type: image/png\r\n\r\n"
              + "x".repeat(500);
      socket.getOutputStream().write(start.getBytes());
      ended.await();
    }
    Thread.sleep(200);
    server.disposeNow();
    loops.disposeLater(Duration.ZERO, Duration.ofSeconds(1)).block();
  }
}
