// A history is trimmed of expired entries once it is over its limit, but none ever expires.
// libraries: netty
// options: interval=100ms
// expect: Growth
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Deque;

public class LimitThatEvictsNothing {
  static final int MAX_AGE = Boolean.getBoolean("fixed") ? 0 : Integer.MAX_VALUE;

  static final Deque<ByteBuf> HISTORY = new ArrayDeque<>();
  static int highWaterMark;

  static void record(int now) { // suspect
    HISTORY.add(ByteBufAllocator.DEFAULT.directBuffer(8).writeInt(now));
    if (HISTORY.size() > highWaterMark) {
      highWaterMark = HISTORY.size();
    }
    if (HISTORY.size() > 100 && now - HISTORY.peek().getInt(0) > MAX_AGE) {
      HISTORY.remove().release();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    for (int now = 0; now < 1500; now++) {
      record(now);
      Thread.sleep(2);
    }
  }
}
