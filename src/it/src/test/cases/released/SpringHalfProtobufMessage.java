// The Protobuf decoder keeps the start of a message when its input fails before the rest arrives.
// source: spring-projects/spring-framework issue 22731
// release: org.springframework:spring-web:5.1.6.RELEASE
// mended: 5.1.7.RELEASE
// libraries: io.projectreactor:reactor-core:3.2.9.RELEASE io.netty:netty-buffer:4.1.54.Final
// libraries: com.google.protobuf:protobuf-java:3.25.5
// expect: Leak
//   suspect: ProtobufDecoder\.decode\(|ProtobufDecoder\$MessageDecoderFunction\.
import com.google.protobuf.StringValue;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.IOException;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.codec.protobuf.ProtobufDecoder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

public class SpringHalfProtobufMessage {
  static void receive(int length, Mono<DataBuffer> end) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    byte[] message = {7, 10, 5, 'h', 'e', 'l', 'l', 'o'};
    Flux<DataBuffer> input =
        Mono.fromCallable(() -> (DataBuffer) factory.allocateBuffer(8).write(message, 0, length))
            .concatWith(end);
    new ProtobufDecoder()
        .decode(input, ResolvableType.forClass(StringValue.class), null, Map.of())
        .subscribe(System.out::print, error -> System.out.println("failed: " + error.getMessage()));
  }

  public static void main(String[] args) {
    receive(8, Mono.empty());
    receive(4, Mono.error(new IOException("connection reset")));
  }
}
