// Text is read from a freed slice, which Netty rejects before it checks the count.
// libraries: netty
// expect: UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;
import java.nio.charset.StandardCharsets;

public class FreedSliceDecoded {
  public static void main(String[] args) {
    ByteBuf line = ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "GET /index");
    ByteBuf verb = line.readRetainedSlice(3);
    if (Boolean.getBoolean("fixed")) {
      verb.retain();
    }
    verb.release(); // suspect
    try {
      System.out.println(verb.toString(StandardCharsets.US_ASCII));
      verb.release();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the verb was already freed");
    }
    line.release();
  }
}
