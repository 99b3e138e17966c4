package workload;

/** Forgets to release empty pages. With an argument it then waits to be ended. */
public final class OneLeak implements Runnable {
  /** Still alive when the program ends, or when its class loader is thrown away. */
  private static final Page CACHED = new Page(1);

  public static void main(String[] args) throws InterruptedException {
    new OneLeak().run();
    System.out.println("finished");
    if (args.length > 0) {
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  @Override
  public void run() {
    for (int i = 0; i < 100; i++) {
      store(i % 10 * CACHED.size());
    }
  }

  private static void store(int size) {
    Page page = new Page(size);
    if (page.size() == 0) {
      return;
    }
    page.release();
  }
}
