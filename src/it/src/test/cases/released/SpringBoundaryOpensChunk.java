// When a chunk of a form begins with a whole boundary, the parser cuts the boundary off and never
// releases it.
// source: spring-projects/spring-framework commit 722dcae1b16
// release: org.springframework:spring-test:6.1.11 org.springframework:spring-web:6.1.11
// mended: 6.1.12 6.1.12
// libraries: io.projectreactor:reactor-core:3.6.9 io.netty:netty-buffer:4.1.114.Final
// expect: Leak
//   suspect: MultipartParser\$BodyState\.onNext\(
import io.netty.buffer.PooledByteBufAllocator;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.codec.multipart.DefaultPartHttpMessageReader;
import org.springframework.http.codec.multipart.Part;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import reactor.core.publisher.Flux;

public class SpringBoundaryOpensChunk {
  static void upload(String... chunks) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    MockServerHttpRequest request =
        MockServerHttpRequest.post("/")
            .header("Content-Type", "multipart/form-data; boundary=edge")
            .body(Flux.just(chunks).map(c -> factory.allocateBuffer(128).write(c.getBytes())));
    new DefaultPartHttpMessageReader()
        .read(ResolvableType.forClass(Part.class), request, Map.of())
        .doOnNext(part -> System.out.println("read " + part.name()))
        .blockLast();
  }

  public static void main(String[] args) {
    String head = "--edge\r\nContent-Disposition: form-data; name=city\r\n\r\n";
    upload(head + "Os", "lo\r\n--edge--\r\n");
    upload(head + "Oslo", "\r\n--edge--\r\n");
  }
}
