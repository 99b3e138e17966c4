// Compressing a late HTTP/2 response retains the request, whose empty content has been freed by
// then.
// source: reactor/reactor-netty pull 1729
// release: io.projectreactor.netty:reactor-netty-http:1.0.8
// mended: 1.0.9
// misblamed: the constructor that keeps the request is named, and the fix is in its later user
// expect: OverRelease or UseAfterRelease
//   suspect: HttpServerOperations\.compression\(|SimpleCompressionHandler\.decode\(
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

public class ReactorLateCompressedResponse {
  public static void main(String[] args) {
    LoopResources loops = LoopResources.create("both", 1, true);
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .runOn(loops)
            .protocol(HttpProtocol.H2C)
            .compress((request, response) -> true)
            .handle(
                (request, response) ->
                    response.sendString(Mono.just("ready").delayElement(Duration.ofMillis(100))))
            .bindNow();
    ConnectionProvider pool = ConnectionProvider.create("client", 1);
    System.out.println(
        HttpClient.create(pool)
            .host("127.0.0.1")
            .port(server.port())
            .runOn(loops)
            .protocol(HttpProtocol.H2C)
            .compress(true)
            .get()
            .uri("/")
            .responseContent()
            .aggregate()
            .asString()
            .block());
    pool.disposeLater().block();
    server.disposeNow();
    loops.disposeLater().block();
  }
}
