// A reader that cancels on the last piece of a part makes the parser release a buffer that it has
// already given away.
// source: spring-projects/spring-framework commit 25aa56b9a3d
// release: org.springframework:spring-test:7.0.9 org.springframework:spring-web:7.0.9
// mended: 7.0.10 7.0.10
// libraries: io.projectreactor:reactor-core:3.7.11 io.netty:netty-buffer:4.1.114.Final
// expect: OverRelease or UseAfterRelease
//   suspect: MultipartParser\$BodyState\.flush\(
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.codec.multipart.PartEvent;
import org.springframework.http.codec.multipart.PartEventHttpMessageReader;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import reactor.core.publisher.Sinks;

public class SpringCancelAtEndOfPart {
  static void receive(Sinks.Many<DataBuffer> wire, String text) {
    NettyDataBuffer chunk =
        new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT).allocateBuffer(256);
    wire.tryEmitNext(chunk.write(text.getBytes())).orThrow();
  }

  static void print(DataBuffer content) {
    try {
      System.out.println(content.toString(StandardCharsets.UTF_8));
    } catch (IllegalStateException e) {
      System.out.println("already freed: " + e);
    } finally {
      DataBufferUtils.release(content);
    }
  }

  public static void main(String[] args) {
    Sinks.Many<DataBuffer> wire = Sinks.many().unicast().onBackpressureBuffer();
    MockServerHttpRequest request =
        MockServerHttpRequest.post("/")
            .header("Content-Type", "multipart/form-data; boundary=edge")
            .body(wire.asFlux());
    new PartEventHttpMessageReader()
        .read(ResolvableType.forClass(PartEvent.class), request, Map.of())
        .next()
        .subscribe(event -> print(event.content()));
    receive(wire, "--edge\r\nContent-Disposition: form-data; name=a; filename=a.txt\r\n\r\n");
    receive(wire, "all of the first file\r\n--edge\r\n");
  }
}
