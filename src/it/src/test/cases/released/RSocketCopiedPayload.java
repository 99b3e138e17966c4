// DefaultPayload takes over the buffer that it is made from, and does not release it.
// source: rsocket/rsocket-java pull 886
// release: io.rsocket:rsocket-core:1.0.1
// mended: 1.0.2
// expect: Leak
//   suspect: DefaultPayload\.create\(
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.rsocket.Payload;
import io.rsocket.util.DefaultPayload;

public class RSocketCopiedPayload {
  public static void main(String[] args) {
    Payload payload =
        DefaultPayload.create(ByteBufUtil.writeUtf8(PooledByteBufAllocator.DEFAULT, "ping"));
    System.out.println("has metadata: " + payload.hasMetadata());
    payload.release();
  }
}
