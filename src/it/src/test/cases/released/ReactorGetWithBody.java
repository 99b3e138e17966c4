// The pieces of a GET request's body are copied into one buffer and never released.
// source: reactor/reactor-netty commit 3956bf9bd
// release: io.projectreactor.netty:reactor-netty:0.8.6.RELEASE
// mended: 0.8.8.RELEASE
// libraries: io.netty:netty-codec-http2:4.1.36.Final io.netty:netty-codec-http:4.1.36.Final
// libraries: io.netty:netty-handler:4.1.36.Final io.netty:netty-buffer:4.1.36.Final
// expect: Leak
//   suspect: HttpClientOperations\$GetOrHeadAggregateOutbound\.(lambda\$)?then
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.handler.codec.http.HttpMethod;
import reactor.core.publisher.Flux;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

public class ReactorGetWithBody {
  public static void main(String[] args) {
    LoopResources loops = LoopResources.create("both", 1, true);
    DisposableServer server =
        HttpServer.create()
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").runOn(loops))
            .handle((request, response) -> request.receive().then())
            .bindNow();
    Flux<ByteBuf> query =
        Flux.just("name:", "smith")
            .map(text -> PooledByteBufAllocator.DEFAULT.buffer().writeBytes(text.getBytes()));
    System.out.println(
        HttpClient.create(ConnectionProvider.newConnection())
            .tcpConfiguration(tcp -> tcp.host("127.0.0.1").port(server.port()).runOn(loops))
            .request(HttpMethod.GET)
            .uri("/search")
            .send((request, outbound) -> outbound.send(query))
            .response()
            .block()
            .status());
    server.disposeNow();
    loops.disposeLater().block();
  }
}
