// A response body that has fully arrived, and that the caller's function ignores, stays queued.
// source: reactor/reactor-netty issue 529
// release: io.projectreactor.netty:reactor-netty:0.8.3.RELEASE
// mended: 0.8.4.RELEASE
// libraries: io.netty:netty-codec-http2:4.1.36.Final io.netty:netty-codec-http:4.1.36.Final
// libraries: io.netty:netty-handler:4.1.36.Final io.netty:netty-common:4.1.36.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-transport:4.1.36.Final
// libraries: org.slf4j:slf4j-nop:1.7.36
// misblamed: the queue where it stays is named, and the fix has that queue discarded
// expect: Leak
//   suspect: HttpClientFinalizer\.(dispose\(|(lambda\$)?(response|null|static))
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorIgnoredResponseBody {
  static void run() throws InterruptedException {
    LoopResources loops = LoopResources.create("both", 1, true);
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .tcpConfiguration(tcp -> tcp.runOn(loops, false))
            .handle((request, response) -> response.sendString(Mono.just("healthy")))
            .bindNow();
    System.out.println(
        HttpClient.newConnection()
            .tcpConfiguration(tcp -> tcp.runOn(loops, false))
            .get()
            .uri("http://127.0.0.1:" + server.port() + "/")
            .response(
                (response, body) ->
                    Mono.just(response.status()).delayElement(Duration.ofMillis(200)))
            .blockLast(Duration.ofSeconds(3)));
    Thread.sleep(100);
    server.disposeNow();
    loops.dispose();
  }

  public static void main(String[] args) throws InterruptedException {
    run();
  }
}
