// A freed buffer of the adaptive allocator is asked about memory that it no longer has.
// libraries: netty
// expect: UseAfterRelease
import io.netty.buffer.AdaptiveByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.util.IllegalReferenceCountException;

public class FreedAdaptiveBufferAsked {
  public static void main(String[] args) {
    ByteBuf line = ByteBufUtil.writeAscii(new AdaptiveByteBufAllocator(), "GET /index");
    if (Boolean.getBoolean("fixed")) {
      line.retain();
    }
    line.release(); // suspect
    try {
      System.out.println(line.isDirect());
      line.release();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the line was already freed");
    }
  }
}
