// When one line is over the limit, the lines after it in the same buffer keep their counts.
// source: spring-projects/spring-framework issue 24346
// release: org.springframework:spring-core:5.1.12.RELEASE
// mended: 5.1.13.RELEASE
// libraries: io.projectreactor:reactor-core:3.2.14.RELEASE io.netty:netty-buffer:4.1.54.Final
// expect: Leak
//   suspect: StringDecoder\.(lambda\$)?(decode|null|splitOnDelimiter)
import io.netty.buffer.PooledByteBufAllocator;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.codec.StringDecoder;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.publisher.Mono;

public class SpringLineOverLimit {
  static void decode(String text) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    StringDecoder decoder = StringDecoder.allMimeTypes();
    decoder.setMaxInMemorySize(10);
    decoder
        .decode(
            Mono.fromCallable(() -> factory.allocateBuffer(64).write(text.getBytes())),
            ResolvableType.forClass(String.class),
            null,
            Map.of())
        .subscribe(System.out::println, error -> System.out.println(error.getMessage()));
  }

  public static void main(String[] args) {
    decode("one\ntwo\n");
    decode("one\nthis line is too long\nthree\nfour\n");
  }
}
