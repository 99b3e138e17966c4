// When the body of a GET request fails, the buffer that was to collect it is not released.
// source: reactor/reactor-netty issue 598
// release: io.projectreactor.netty:reactor-netty:0.8.4.RELEASE
// mended: 0.8.5.RELEASE
// libraries: io.netty:netty-codec-http2:4.1.36.Final io.netty:netty-codec-http:4.1.36.Final
// libraries: io.netty:netty-handler:4.1.36.Final io.netty:netty-common:4.1.36.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-transport:4.1.36.Final
// libraries: org.slf4j:slf4j-nop:1.7.36
// expect: Leak
//   suspect: HttpClientOperations\$GetOrHeadAggregateOutbound\.(lambda\$)?then
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorGetWithFailingBody {
  static void run() {
    LoopResources loops = LoopResources.create("both", 1, true);
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .tcpConfiguration(tcp -> tcp.runOn(loops, false))
            .handle((request, response) -> response.send())
            .bindNow();
    try {
      HttpClient.newConnection()
          .tcpConfiguration(tcp -> tcp.runOn(loops, false))
          .request(HttpMethod.GET)
          .uri("http://127.0.0.1:" + server.port() + "/search")
          .send((request, out) -> out.send(Flux.error(new IllegalStateException("no query"))))
          .response()
          .block(Duration.ofSeconds(3));
    } catch (IllegalStateException e) {
      System.out.println("not sent: " + e);
    }
    server.disposeNow();
    loops.dispose();
  }

  public static void main(String[] args) {
    run();
  }
}
