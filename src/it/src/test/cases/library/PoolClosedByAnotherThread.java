// A completion callback tries to close the pool of the thread that waits for it.
// expect: PoolMisuse
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;

public class PoolClosedByAnotherThread {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Reply extends RefObject {}

  static void complete(AutoreleasePool pool) {
    if (!FIXED) {
      pool.close(); // suspect
    }
  }

  public static void main(String[] args) throws InterruptedException {
    try (AutoreleasePool pool = AutoreleasePool.push()) {
      new Reply().autorelease();
      Thread callback = new Thread(() -> complete(pool));
      callback.start();
      callback.join();
    }
  }
}
