// Objects that only an open pool knows of are no leak, during a scan or at exit.
// options: interval=100ms
// expect: nothing
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;

public class WaitingInAPool {
  static final class Row extends RefObject {}

  static void fill() {
    for (int i = 0; i < 500; i++) {
      new Row().autorelease();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    AutoreleasePool pool = AutoreleasePool.push();
    fill();
    for (int i = 0; i < 4; i++) {
      Thread.sleep(120);
      System.gc();
    }
    pool.close();

    AutoreleasePool.push();
    fill();
    System.exit(0);
  }
}
