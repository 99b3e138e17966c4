// Two methods of one class each fill a static map, beside a cache that is within its limit.
// options: interval=100ms
// expect: Growth
// expect: Growth
import dev.refscope.RefCounted;
import java.util.HashMap;
import java.util.Map;

public class TwoMapsPileUp {
  static final boolean FIXED = Boolean.getBoolean("fixed");
  static final Map<Integer, Lease> SESSIONS = new HashMap<>();
  static final Map<Integer, Lease> UPLOADS = new HashMap<>();
  static final Map<Integer, Lease> PAGES = new HashMap<>();

  @RefCounted
  static final class Lease {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }
  }

  static void login(int id) {
    SESSIONS.put(id, new Lease()); // suspect
  }

  static void upload(int id) {
    UPLOADS.put(id, new Lease()); // suspect 2
  }

  static void page(int id) {
    PAGES.computeIfAbsent(id, unused -> new Lease());
    for (int excess = PAGES.size() - 5000; excess > 0; excess--) {
      PAGES.remove(id - 5000).release();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    for (int id = 0; id < 1500; id++) {
      login(id);
      upload(id);
      page(id);
      if (FIXED) {
        SESSIONS.remove(id).release();
        UPLOADS.remove(id).release();
      }
      Thread.sleep(2);
    }
  }
}
