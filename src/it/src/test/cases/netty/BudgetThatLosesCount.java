// A cache has a budget of bytes, but measures each page after it has been read to its end.
// libraries: netty
// options: interval=100ms
// expect: Growth
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Deque;

public class BudgetThatLosesCount {
  static final boolean FIXED = Boolean.getBoolean("fixed");
  static final Deque<ByteBuf> PAGES = new ArrayDeque<>();
  static long bytes;
  static int served;

  static int weight(ByteBuf page) {
    return FIXED ? page.capacity() : page.readableBytes();
  }

  static void serve(ByteBuf page) { // suspect
    page.readLong();
    PAGES.add(page);
    bytes += weight(page);
    while (bytes > 50_000) {
      bytes -= weight(PAGES.peek());
      PAGES.remove().release();
    }
    if (++served > 100_000) {
      served = 0;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    for (int id = 0; id < 1500; id++) {
      serve(ByteBufAllocator.DEFAULT.directBuffer(8).writeLong(id));
      Thread.sleep(2);
    }
  }
}
