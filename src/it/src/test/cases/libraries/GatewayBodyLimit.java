// A gateway reads upstream bodies whole, and refuses those above a size limit.
// libraries: reactor-spring
// expect: Leak
import io.netty.buffer.ByteBufAllocator;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class GatewayBodyLimit {
  record Upstream(String path, DataBuffer body) {}

  static class Limiter {
    Mono<Upstream> check(Upstream response) { // suspect
      if (response.body().readableByteCount() > 64) {
        return Mono.error(new IllegalArgumentException("too large: " + response.path()));
      }
      return Mono.just(response);
    }
  }

  static final class LimiterV2 extends Limiter {
    @Override
    Mono<Upstream> check(Upstream response) {
      if (response.body().readableByteCount() > 64) {
        DataBufferUtils.release(response.body());
        return Mono.error(new IllegalArgumentException("too large: " + response.path()));
      }
      return Mono.just(response);
    }
  }

  record Gateway(HttpClient client, Limiter limiter, NettyDataBufferFactory factory) {
    Mono<String> get(String path) {
      Flux<DataBuffer> parts =
          client.get().uri(path).responseContent().map(bytes -> factory.wrap(bytes.retain()));
      return DataBufferUtils.join(parts)
          .map(body -> new Upstream(path, body))
          .flatMap(limiter::check)
          .publishOn(Schedulers.single())
          .map(Gateway::render);
    }

    static String render(Upstream response) {
      try {
        return response.body().toString(StandardCharsets.UTF_8);
      } finally {
        DataBufferUtils.release(response.body());
      }
    }
  }

  public static void main(String[] args) throws Exception {
    LoopResources loops = LoopResources.create("gateway", 1, true);
    DisposableServer server =
        HttpServer.create()
            .runOn(loops)
            .host("127.0.0.1")
            .port(0)
            .handle(
                (request, response) ->
                    response.sendString(
                        Mono.just(request.uri().equals("/7") ? "x".repeat(200) : "ok")))
            .bindNow();
    HttpClient client =
        HttpClient.newConnection().runOn(loops).host("127.0.0.1").port(server.port());
    Gateway gateway =
        new Gateway(
            client,
            Boolean.getBoolean("fixed") ? new LimiterV2() : new Limiter(),
            new NettyDataBufferFactory(ByteBufAllocator.DEFAULT));
    for (int i = 0; i < 12; i++) {
      try {
        gateway.get("/" + i).block();
      } catch (IllegalArgumentException e) {
        System.out.println(e.getMessage());
      }
    }
    server.disposeNow();
    loops.disposeLater(Duration.ZERO, Duration.ofSeconds(2)).block();
    Schedulers.shutdownNow();
  }
}
