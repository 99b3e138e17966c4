// A batch is retained through a method reference for a second reader that never comes.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.List;

public class RetainedByAMethodReference {
  public static void main(String[] args) {
    List<ByteBuf> pieces = List.of(ByteBufAllocator.DEFAULT.directBuffer().writeLong(1));
    if (!Boolean.getBoolean("fixed")) {
      pieces.forEach(ByteBuf::retain); // suspect
    }
    System.out.println(pieces.stream().mapToInt(ByteBuf::readableBytes).sum());
    pieces.forEach(ByteBuf::release);
  }
}
