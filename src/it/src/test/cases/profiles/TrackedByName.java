// A class without annotations, tracked by the usual names of its methods.
// options: track=TrackedByName$Segment
// expect: Leak
//   objectClass: Segment
import java.util.concurrent.atomic.AtomicLong;

public class TrackedByName {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Segment {
    private final AtomicLong users = new AtomicLong(1);
    private int reads;

    void incRef() {
      reads++;
      users.incrementAndGet();
    }

    void decRef() {
      users.decrementAndGet();
    }
  }

  static void merge(Segment segment, boolean aborted) {
    segment.incRef(); // suspect
    if (!aborted || FIXED) {
      segment.decRef();
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      Segment segment = new Segment();
      merge(segment, i == 6);
      segment.decRef();
    }
  }
}
