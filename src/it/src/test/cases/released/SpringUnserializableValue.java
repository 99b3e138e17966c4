// The JSON encoder loses its output buffer when a value cannot be serialized.
// source: spring-projects/spring-framework commit 857b6006758
// release: org.springframework:spring-web:5.1.1.RELEASE
// mended: 5.1.2.RELEASE
// libraries: io.projectreactor:reactor-core:3.2.2.RELEASE io.netty:netty-buffer:4.1.54.Final
// libraries: com.fasterxml.jackson.core:jackson-databind:2.9.7
// expect: Leak
//   suspect: AbstractJackson2Encoder\.encodeValue\(
import io.netty.buffer.PooledByteBufAllocator;
import java.util.List;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.MediaType;
import org.springframework.http.codec.json.Jackson2JsonEncoder;
import reactor.core.publisher.Mono;

public class SpringUnserializableValue {
  public static class Order {
    public int getTotal() {
      throw new IllegalStateException("the lines are not loaded");
    }
  }

  static void encode(Object value) {
    new Jackson2JsonEncoder()
        .encode(
            Mono.just(value),
            new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT),
            ResolvableType.forInstance(value),
            MediaType.APPLICATION_JSON,
            Map.of())
        .subscribe(
            DataBufferUtils::release, error -> System.out.println("failed: " + error.getMessage()));
  }

  public static void main(String[] args) {
    encode(List.of(1, 2));
    encode(new Order());
  }
}
