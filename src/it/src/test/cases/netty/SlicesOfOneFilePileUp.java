// Views of one long-lived buffer are kept for replay, and only the fixed twin sets them a limit.
// libraries: netty
// options: interval=100ms
// expect: Growth
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Deque;

public class SlicesOfOneFilePileUp {
  static final boolean FIXED = Boolean.getBoolean("fixed");
  static final ByteBuf FILE = ByteBufAllocator.DEFAULT.directBuffer(4096).writeZero(4096);
  static final Deque<ByteBuf> RECENT = new ArrayDeque<>();

  static void serve(int offset) {
    RECENT.add(FILE.retainedSlice(offset, 8)); // suspect
    if (FIXED && RECENT.size() > 2000) {
      RECENT.remove().release();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    for (int offset = 0; offset < 1500; offset++) {
      serve(offset);
      Thread.sleep(2);
    }
  }
}
