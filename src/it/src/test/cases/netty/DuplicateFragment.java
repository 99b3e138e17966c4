// A fragment that arrives twice replaces the first copy in the map, which nobody releases.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.util.ReferenceCountUtil;
import java.util.SortedMap;
import java.util.TreeMap;

public class DuplicateFragment {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static class Reassembler {
    final SortedMap<Integer, ByteBuf> fragments = new TreeMap<>();

    void store(int index, ByteBuf fragment) { // suspect
      fragments.put(index, fragment);
    }

    ByteBuf assemble() {
      ByteBuf message = Unpooled.wrappedBuffer(fragments.values().toArray(ByteBuf[]::new));
      fragments.clear();
      return message;
    }
  }

  static final class TidyReassembler extends Reassembler {
    @Override
    void store(int index, ByteBuf fragment) {
      ReferenceCountUtil.release(fragments.put(index, fragment));
    }
  }

  static void receive(Reassembler reassembler, int... order) {
    for (int index : order) {
      reassembler.store(index, ByteBufAllocator.DEFAULT.directBuffer().writeInt(index));
    }
    reassembler.assemble().release();
  }

  public static void main(String[] args) {
    Reassembler reassembler = FIXED ? new TidyReassembler() : new Reassembler();
    receive(reassembler, 0, 1, 2);
    receive(reassembler, 2, 0, 1);
    receive(reassembler, 0, 1, 1, 2);
    receive(reassembler, 1, 0);
  }
}
