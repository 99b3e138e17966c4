// A task that expects a run loop is given to a plain thread. The lost object is a consequence.
// expect: PoolMisuse
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;

public class AutoreleaseWithNoPool {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Event extends RefObject {}

  static void dispatch() {
    new Event().autorelease(); // suspect
  }

  public static void main(String[] args) throws InterruptedException {
    Runnable task = AutoreleaseWithNoPool::dispatch;
    Thread thread = new Thread(FIXED ? () -> AutoreleasePool.run(task) : task);
    thread.start();
    thread.join();
  }
}
