// Decoding a stream of Protobuf messages copies each input buffer and never releases it.
// source: spring-projects/spring-framework commit 946ec7e22e1
// release: org.springframework:spring-web:5.1.1.RELEASE
// mended: 5.1.2.RELEASE
// libraries: io.projectreactor:reactor-core:3.2.2.RELEASE io.netty:netty-buffer:4.1.114.Final
// libraries: com.google.protobuf:protobuf-java:3.6.1
// expect: Leak
//   suspect: ProtobufDecoder\$MessageDecoderFunction\.apply\(
import com.google.protobuf.StringValue;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.IOException;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.codec.protobuf.ProtobufDecoder;
import reactor.core.publisher.Mono;

public class SpringProtobufStreamInput {
  static DataBuffer receive() throws IOException {
    DataBuffer buffer =
        new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT).allocateBuffer(64);
    StringValue.newBuilder().setValue("north").build().writeDelimitedTo(buffer.asOutputStream());
    return buffer;
  }

  public static void main(String[] args) {
    new ProtobufDecoder()
        .decode(
            Mono.fromCallable(SpringProtobufStreamInput::receive),
            ResolvableType.forClass(StringValue.class),
            null,
            Map.of())
        .subscribe(System.out::print);
  }
}
