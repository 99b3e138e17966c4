// The composite fails on its first part and never gets to the others, which is the same bug.
// libraries: netty
// expect: OverRelease
//   consequences: 2 x
import io.netty.buffer.ByteBuf;
import io.netty.buffer.CompositeByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;

public class ComponentFreedEarly {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final UnpooledByteBufAllocator ALLOCATOR = UnpooledByteBufAllocator.DEFAULT;

  static CompositeByteBuf assemble() {
    CompositeByteBuf message = ALLOCATOR.compositeDirectBuffer();
    ByteBuf header = ALLOCATOR.directBuffer().writeInt(1);
    message.addComponent(true, header);
    if (!FIXED) {
      header.release(); // suspect
    }
    message.addComponent(true, ALLOCATOR.directBuffer().writeInt(2));
    return message.addComponent(true, ALLOCATOR.directBuffer().writeInt(3));
  }

  public static void main(String[] args) {
    try {
      assemble().release();
    } catch (IllegalReferenceCountException e) {
      System.out.println("a part was already freed");
    }
  }
}
