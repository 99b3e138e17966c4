// The multipart writer's discard hook releases a buffer that the part's own hook has just released.
// source: spring-projects/spring-framework commit f35903f23d6
// release: org.springframework:spring-test:5.2.7.RELEASE
// release: org.springframework:spring-web:5.2.7.RELEASE
// mended: 5.2.8.RELEASE 5.2.8.RELEASE
// libraries: io.projectreactor:reactor-core:3.3.6.RELEASE io.netty:netty-buffer:4.1.54.Final
// expect: OverRelease
//   suspect: MultipartHttpMessageWriter\.(lambda\$)?writeMultipart
import io.netty.buffer.PooledByteBufAllocator;
import java.util.List;
import java.util.Map;
import org.springframework.core.codec.DataBufferEncoder;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.MediaType;
import org.springframework.http.client.MultipartBodyBuilder;
import org.springframework.http.codec.EncoderHttpMessageWriter;
import org.springframework.http.codec.multipart.MultipartHttpMessageWriter;
import org.springframework.mock.http.server.reactive.MockServerHttpResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

public class SpringResumedUpload {
  public static void main(String[] args) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    Flux<DataBuffer> file =
        Flux.range(0, 3).map(i -> factory.allocateBuffer(64).write(new byte[64]));
    MultipartBodyBuilder form = new MultipartBodyBuilder();
    form.asyncPart("rest", DataBufferUtils.skipUntilByteCount(file, 64), DataBuffer.class);
    MockServerHttpResponse output = new MockServerHttpResponse(factory);
    output.setWriteHandler(body -> body.doOnNext(DataBufferUtils::release).then());
    new MultipartHttpMessageWriter(List.of(new EncoderHttpMessageWriter<>(new DataBufferEncoder())))
        .write(Mono.just(form.build()), null, MediaType.MULTIPART_FORM_DATA, output, Map.of())
        .block();
  }
}
