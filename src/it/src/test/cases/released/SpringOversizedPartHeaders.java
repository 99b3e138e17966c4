// A part whose headers pass the size limit is refused, and the buffer that held them is not
// released.
// source: spring-projects/spring-framework commit a58fdeaf3fc
// release: org.springframework:spring-test:6.2.18 org.springframework:spring-web:6.2.18
// mended: 6.2.19 6.2.19
// libraries: io.projectreactor:reactor-core:3.7.11 io.netty:netty-buffer:4.1.114.Final
// expect: Leak
//   suspect: MultipartParser\$HeadersState\.onNext\(
import io.netty.buffer.PooledByteBufAllocator;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.codec.multipart.DefaultPartHttpMessageReader;
import org.springframework.http.codec.multipart.Part;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import reactor.core.publisher.Mono;

public class SpringOversizedPartHeaders {
  static void upload(String name) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    String form =
        "--edge\r\nContent-Disposition: form-data; name=" + name + "\r\n\r\nvalue\r\n--edge--\r\n";
    MockServerHttpRequest request =
        MockServerHttpRequest.post("/")
            .header("Content-Type", "multipart/form-data; boundary=edge")
            .body(Mono.fromCallable(() -> factory.allocateBuffer(512).write(form.getBytes())));
    DefaultPartHttpMessageReader reader = new DefaultPartHttpMessageReader();
    reader.setMaxHeadersSize(100);
    reader
        .read(ResolvableType.forClass(Part.class), request, Map.of())
        .subscribe(
            part -> System.out.println("read " + part.name()),
            error -> System.out.println("refused: " + error.getMessage()));
  }

  public static void main(String[] args) {
    upload("title");
    upload("n".repeat(200));
  }
}
