// A controller argument whose request has a body but no content type is refused, and the first
// buffer is lost.
// source: spring-projects/spring-framework commit 57558a481a2
// release: org.springframework:spring-webflux:5.1.6.RELEASE
// release: org.springframework:spring-test:5.1.6.RELEASE
// mended: 5.1.7.RELEASE 5.1.7.RELEASE
// libraries: org.springframework:spring-context:5.1.6.RELEASE io.netty:netty-buffer:4.1.114.Final
// expect: Leak
//   suspect: AbstractMessageReaderArgumentResolver\.(lambda\$)?readBody
import io.netty.buffer.PooledByteBufAllocator;
import java.util.List;
import org.springframework.core.MethodParameter;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.codec.StringDecoder;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.codec.DecoderHttpMessageReader;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.web.server.MockServerWebExchange;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.reactive.BindingContext;
import org.springframework.web.reactive.result.method.annotation.RequestBodyArgumentResolver;
import reactor.core.publisher.Mono;

public class SpringArgumentWithoutType {
  public void save(@RequestBody String note) {}

  static void post(MethodParameter parameter) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    MockServerHttpRequest request =
        MockServerHttpRequest.post("/notes")
            .body(Mono.fromCallable(() -> factory.allocateBuffer(16).write("milk".getBytes())));
    new RequestBodyArgumentResolver(
            List.of(new DecoderHttpMessageReader<>(StringDecoder.textPlainOnly())),
            ReactiveAdapterRegistry.getSharedInstance())
        .resolveArgument(parameter, new BindingContext(), MockServerWebExchange.from(request))
        .subscribe(System.out::println, error -> System.out.println(error.getMessage()));
  }

  public static void main(String[] args) throws Exception {
    post(new MethodParameter(SpringArgumentWithoutType.class.getMethod("save", String.class), 0));
  }
}
