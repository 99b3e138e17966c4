// A response's single buffer is lost when an action that runs before the commit fails.
// source: spring-projects/spring-framework issue 26232
// release: org.springframework:spring-test:5.3.1 org.springframework:spring-web:5.3.1
// mended: 5.3.2 5.3.2
// libraries: io.projectreactor:reactor-core:3.4.1 io.netty:netty-buffer:4.1.54.Final
// expect: Leak
//   suspect: AbstractServerHttpResponse\.(lambda\$)?(writeWith|null)
import io.netty.buffer.PooledByteBufAllocator;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.mock.http.server.reactive.MockServerHttpResponse;
import reactor.core.publisher.Mono;

public class SpringCommitFails {
  static void respond(Mono<Void> saveSession) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    MockServerHttpResponse response = new MockServerHttpResponse(factory);
    response.setWriteHandler(body -> body.doOnNext(DataBufferUtils::release).then());
    response.beforeCommit(() -> saveSession);
    response
        .writeWith(Mono.fromCallable(() -> factory.allocateBuffer(64).write(new byte[64])))
        .subscribe(null, error -> System.out.println("failed: " + error.getMessage()));
  }

  public static void main(String[] args) {
    respond(Mono.empty());
    respond(Mono.error(new IllegalStateException("the session store is down")));
  }
}
