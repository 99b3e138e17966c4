// The body of a redirect that the client follows is never released.
// source: reactor/reactor-netty pull 1026
// release: io.projectreactor.netty:reactor-netty:0.8.16.RELEASE
// mended: 0.8.17.RELEASE
// misblamed: the queue where it stays is named, and the fix keeps it from getting there
// expect: Leak
//   suspect: HttpClientOperations\.onInboundNext
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

public class ReactorRedirectWithBody {
  public static void main(String[] args) {
    LoopResources loops = LoopResources.create("both", 1, true);
    DisposableServer server =
        HttpServer.create()
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").runOn(loops))
            .handle(
                (request, response) ->
                    request.uri().equals("/old")
                        ? response
                            .status(302)
                            .header("location", "/new")
                            .sendString(Mono.just("moved"))
                        : response.sendString(Mono.just("here")))
            .bindNow();
    System.out.println(
        HttpClient.create(ConnectionProvider.newConnection())
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").port(server.port()).runOn(loops))
            .followRedirect(true)
            .get()
            .uri("/old")
            .responseContent()
            .aggregate()
            .asString()
            .block());
    server.disposeNow();
    loops.disposeLater().block();
  }
}
