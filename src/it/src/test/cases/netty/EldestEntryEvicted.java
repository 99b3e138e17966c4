// A cache releases what it replaces and what is left at the end, but not what it evicts.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.LinkedHashMap;
import java.util.Map;

public class EldestEntryEvicted {
  static final int CAPACITY = Boolean.getBoolean("fixed") ? 1000 : 10;

  @SuppressWarnings("serial")
  static final class Pages extends LinkedHashMap<Integer, ByteBuf> {
    @Override
    protected boolean removeEldestEntry(Map.Entry<Integer, ByteBuf> eldest) {
      return size() > CAPACITY; // suspect
    }

    void store(int number, ByteBuf page) {
      ByteBuf replaced = put(number, page);
      if (replaced != null) {
        replaced.release();
      }
    }
  }

  public static void main(String[] args) {
    Pages pages = new Pages();
    for (int write = 0; write < 200; write++) {
      pages.store(write / 2, ByteBufAllocator.DEFAULT.directBuffer());
    }
    pages.values().forEach(ByteBuf::release);
  }
}
