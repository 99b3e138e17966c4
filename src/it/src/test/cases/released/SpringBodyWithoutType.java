// A body with no content type is refused at its first buffer, which is not released.
// source: spring-projects/spring-framework commit a5339d71eae
// release: org.springframework:spring-webflux:5.1.2.RELEASE
// release: org.springframework:spring-test:5.1.2.RELEASE
// mended: 5.1.3.RELEASE 5.1.3.RELEASE
// libraries: io.netty:netty-buffer:4.1.54.Final org.springframework:spring-context:5.1.3.RELEASE
// expect: Leak
//   suspect: BodyExtractors\.(lambda\$)?unsupportedErrorHandler
import io.netty.buffer.PooledByteBufAllocator;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.web.server.MockServerWebExchange;
import org.springframework.web.reactive.function.server.HandlerStrategies;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Mono;

public class SpringBodyWithoutType {
  public static class Order {}

  static void post() {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    MockServerHttpRequest request =
        MockServerHttpRequest.post("/orders")
            .body(Mono.fromCallable(() -> factory.allocateBuffer(64).write("{}".getBytes())));
    ServerRequest.create(
            MockServerWebExchange.from(request), HandlerStrategies.withDefaults().messageReaders())
        .bodyToMono(Order.class)
        .subscribe(null, error -> System.out.println("refused: " + error.getMessage()));
  }

  public static void main(String[] args) {
    post();
  }
}
