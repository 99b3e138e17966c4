// Of many virtual threads, which change carriers, a few end by an exception with their pool open.
// jdk: 21
// expect: PoolMisuse
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class VirtualThreadLeavesItsPool {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Query extends RefObject {}

  static int serve(int number) throws InterruptedException {
    AutoreleasePool pool = AutoreleasePool.push(); // suspect
    new Query().autorelease();
    Thread.sleep(1);
    new Query().autorelease();
    if (number % 100 == 99) {
      if (FIXED) {
        pool.close();
      }
      throw new IllegalArgumentException("bad query");
    }
    pool.close();
    return number;
  }

  public static void main(String[] args) {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 1000; i++) {
        int number = i;
        threads.submit(() -> serve(number));
      }
    }
  }
}
