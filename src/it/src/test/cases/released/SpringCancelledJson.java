// Buffers that are still on their way to the JSON decoder are not released after a cancel.
// source: spring-projects/spring-framework issue 33731
// release: org.springframework:spring-web:6.1.14
// mended: 6.1.15
// libraries: io.projectreactor:reactor-core:3.6.11 io.netty:netty-buffer:4.1.114.Final
// libraries: com.fasterxml.jackson.core:jackson-databind:2.17.2
// misblamed: the helper that reads the stream is named, and the fix put the hook in its caller
// expect: Leak
//   suspect: AbstractJackson2Decoder\.(lambda\$)?decode
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.codec.json.Jackson2JsonDecoder;
import reactor.core.publisher.Sinks;

public class SpringCancelledJson {
  public static void main(String[] args) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    Sinks.Many<DataBuffer> body = Sinks.many().unicast().onBackpressureBuffer();
    for (String piece : List.of("[1,", "2,", "3,", "4]")) {
      body.tryEmitNext(factory.allocateBuffer(16).write(piece.getBytes(StandardCharsets.UTF_8)));
    }
    System.out.println(
        "first: "
            + new Jackson2JsonDecoder()
                .decode(body.asFlux(), ResolvableType.forClass(Integer.class), null, null)
                .blockFirst());
  }
}
