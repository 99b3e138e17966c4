// The start of a line stays in StringDecoder's list when the subscriber cancels.
// source: spring-projects/spring-framework issue 30299
// release: org.springframework:spring-core:6.0.8
// mended: 6.0.9
// libraries: io.projectreactor:reactor-core:3.5.6 io.netty:netty-buffer:4.1.92.Final
// expect: Leak
//   suspect: StringDecoder\.(lambda\$)?decode
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.charset.StandardCharsets;
import org.springframework.core.ResolvableType;
import org.springframework.core.codec.StringDecoder;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

public class SpringCancelledLine {
  public static void main(String[] args) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    Flux<DataBuffer> body =
        Flux.just("one\n", "two\n", "and a ha")
            .map(text -> factory.allocateBuffer(32).write(text.getBytes(StandardCharsets.UTF_8)))
            .cast(DataBuffer.class)
            .concatWith(Flux.never());
    Disposable reading =
        StringDecoder.allMimeTypes()
            .decode(body, ResolvableType.forClass(String.class), null, null)
            .subscribe(System.out::println);
    reading.dispose();
  }
}
