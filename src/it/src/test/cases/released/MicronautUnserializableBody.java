// Micronaut's JSON codec loses the buffer it writes to when the object cannot be serialized.
// source: micronaut-projects/micronaut-core pull 7936
// release: io.micronaut:micronaut-jackson-databind:3.6.1 io.micronaut:micronaut-buffer-netty:3.6.1
// mended: 3.6.3 3.6.3
// expect: Leak
//   suspect: MapperMediaTypeCodec\.encode\(
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micronaut.buffer.netty.NettyByteBufferFactory;
import io.micronaut.core.type.Argument;
import io.micronaut.http.codec.CodecException;
import io.micronaut.jackson.codec.JsonMediaTypeCodec;
import io.micronaut.runtime.ApplicationConfiguration;
import io.netty.buffer.PooledByteBufAllocator;

public class MicronautUnserializableBody {
  public static final class Invoice {
    public int getTotal() {
      throw new IllegalStateException("not priced yet");
    }
  }

  public static void main(String[] args) {
    JsonMediaTypeCodec json =
        new JsonMediaTypeCodec(new ObjectMapper(), new ApplicationConfiguration(), null);
    NettyByteBufferFactory buffers = new NettyByteBufferFactory(PooledByteBufAllocator.DEFAULT);
    try {
      json.encode(Argument.of(Invoice.class), new Invoice(), buffers).asNativeBuffer().release();
    } catch (CodecException e) {
      System.out.println(e.getMessage());
    }
  }
}
