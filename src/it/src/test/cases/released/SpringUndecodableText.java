// A text decoder keeps the buffer when the conversion throws.
// source: spring-projects/spring-framework commit ba2bb085896
// release: org.springframework:spring-core:6.2.11
// mended: 6.2.12
// libraries: io.projectreactor:reactor-core:3.7.11 io.netty:netty-buffer:4.1.114.Final
// expect: Leak
//   suspect: AbstractCharSequenceDecoder\.decode\(
import io.netty.buffer.PooledByteBufAllocator;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.core.ResolvableType;
import org.springframework.core.codec.AbstractCharSequenceDecoder;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;

public class SpringUndecodableText {
  static final class DigitsDecoder extends AbstractCharSequenceDecoder<String> {
    DigitsDecoder() {
      super(DEFAULT_DELIMITERS, true);
    }

    @Override
    protected String decodeInternal(DataBuffer buffer, Charset charset) {
      return String.valueOf(Long.parseLong(buffer.toString(charset)));
    }
  }

  public static void main(String[] args) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    for (String text : List.of("12", "twelve")) {
      DataBuffer buffer = factory.allocateBuffer(16).write(text.getBytes(StandardCharsets.UTF_8));
      try {
        System.out.println(
            new DigitsDecoder().decode(buffer, ResolvableType.forClass(String.class), null, null));
      } catch (NumberFormatException e) {
        System.out.println("rejected: " + e.getMessage());
      }
    }
  }
}
