// Entries that expire are removed from the list, and not released.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayList;
import java.util.List;

public class ExpiredByRemoveIf {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final List<ByteBuf> PENDING = new ArrayList<>();

  static void expire(int oldest) {
    PENDING.removeIf(packet -> packet.getInt(0) < oldest); // suspect
  }

  static void add(int id) {
    PENDING.add(ByteBufAllocator.DEFAULT.directBuffer().writeInt(id));
  }

  public static void main(String[] args) {
    for (int id = 0; id < 6; id++) {
      add(id);
    }
    if (!FIXED) {
      expire(2);
    }
    PENDING.forEach(ByteBuf::release);
  }
}
