// A gateway caches the request body, so that a fallback route can be given it too.
// libraries: reactor-spring
// expect: Leak
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

public class GatewayFallbackBody {
  static final class Exchange {
    final Map<String, Object> attributes = new ConcurrentHashMap<>();

    DataBuffer body() {
      return (DataBuffer) attributes.get("body");
    }

    Mono<DataBuffer> replay() {
      return Mono.fromSupplier(() -> DataBufferUtils.retain(body()));
    }
  }

  record Route(String name, boolean healthy) {
    Mono<String> send(Mono<DataBuffer> body) {
      return body.flatMap(
          buffer -> {
            int size = buffer.readableByteCount();
            DataBufferUtils.release(buffer);
            return healthy ? Mono.just(name + " took " + size) : Mono.error(new IOException("503"));
          });
    }
  }

  static class Gateway {
    Mono<String> handle(Flux<DataBuffer> body) {
      return Mono.usingWhen(
          DataBufferUtils.join(body).map(this::cache),
          exchange ->
              new Route("primary", false)
                  .send(exchange.replay())
                  .onErrorResume(failure -> fallBack(exchange)),
          exchange -> Mono.fromRunnable(() -> DataBufferUtils.release(exchange.body())));
    }

    Exchange cache(DataBuffer joined) {
      Exchange exchange = new Exchange();
      exchange.attributes.put("body", joined);
      return exchange;
    }

    Mono<String> fallBack(Exchange exchange) { // suspect
      return new Route("fallback", true).send(exchange.replay().map(DataBufferUtils::retain));
    }
  }

  static final class GatewayV2 extends Gateway {
    @Override
    Mono<String> fallBack(Exchange exchange) {
      return new Route("fallback", true).send(exchange.replay());
    }
  }

  public static void main(String[] args) throws Exception {
    Gateway gateway = Boolean.getBoolean("fixed") ? new GatewayV2() : new Gateway();
    UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true);
    NettyDataBufferFactory factory = new NettyDataBufferFactory(allocator);
    Scheduler scheduler = Schedulers.newSingle("gateway");
    Flux<DataBuffer> body =
        Flux.just("{}").map(text -> factory.allocateBuffer(32).write(text, StandardCharsets.UTF_8));
    System.out.println(gateway.handle(body.subscribeOn(scheduler)).block());
    scheduler.dispose();
    System.out.println("in use " + allocator.metric().usedDirectMemory());
  }
}
