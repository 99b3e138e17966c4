// The try succeeds and the condition after it fails. Tries that fail on closed segments are normal.
// expect: Leak
//   objectClass: Segment
import dev.refscope.RefCounted;
import java.util.concurrent.atomic.AtomicInteger;

public class TryThenSecondCondition {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Segment {
    static int deleted;
    final int firstKey;
    private final AtomicInteger count = new AtomicInteger(1);

    Segment(int firstKey) {
      this.firstKey = firstKey;
    }

    boolean tryIncRef() {
      return count.getAndUpdate(now -> now == 0 ? 0 : now + 1) > 0;
    }

    void decRef() {
      if (count.decrementAndGet() == 0) {
        deleted++;
      }
    }
  }

  static int offset(Segment segment, int key) { // suspect
    if (segment.tryIncRef() && key >= segment.firstKey) {
      try {
        return key - segment.firstKey;
      } finally {
        segment.decRef();
      }
    }
    return -1;
  }

  static int offsetInOrder(Segment segment, int key) {
    return key >= segment.firstKey ? offset(segment, key) : -1;
  }

  public static void main(String[] args) {
    for (int first = 0; first < 500; first += 100) {
      Segment segment = new Segment(first);
      for (int key = 350; key < 400; key++) {
        if (FIXED) {
          offsetInOrder(segment, key);
        } else {
          offset(segment, key);
        }
      }
      segment.decRef();
      offset(segment, 999);
    }
    System.out.println(Segment.deleted + " of 5 segments were deleted");
  }
}
