package workload;

import dev.refscope.Autorelease;
import dev.refscope.AutoreleasePool;
import dev.refscope.PoolPop;
import dev.refscope.PoolPush;
import dev.refscope.RefObject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Three threads use pools in three ways. Each pool stays open past the event's threshold. */
public final class PoolScopes {
  private static final int LINGER_MILLIS = 10;

  private static final class Row extends RefObject {}

  private static final class Arena {
    private final List<Row> rows = new ArrayList<>();

    @PoolPush
    static Arena open() {
      return new Arena();
    }

    @Autorelease
    void add(Row row) {
      rows.add(row);
    }

    @PoolPop
    void close() {
      rows.forEach(Row::release);
    }
  }

  public static void main(String[] args) throws Exception {
    onThread("piler", PoolScopes::pileUp);
    onThread("tidy", PoolScopes::poolPerRow);
    onThread("own", PoolScopes::inOwnPool);
  }

  private static Void pileUp() throws InterruptedException {
    AutoreleasePool pool = AutoreleasePool.push();
    fill(3000);
    pool.close();
    return null;
  }

  private static Void poolPerRow() throws InterruptedException {
    AutoreleasePool pool = AutoreleasePool.push();
    for (int i = 0; i < 3; i++) {
      oneRow();
    }
    pool.close();
    return null;
  }

  private static void oneRow() throws InterruptedException {
    AutoreleasePool pool = AutoreleasePool.push();
    fill(10);
    pool.close();
  }

  private static Void inOwnPool() throws InterruptedException {
    Arena arena = Arena.open();
    for (int i = 0; i < 40; i++) {
      arena.add(new Row());
    }
    Thread.sleep(LINGER_MILLIS);
    arena.close();
    return null;
  }

  private static void fill(int rows) throws InterruptedException {
    for (int i = 0; i < rows; i++) {
      new Row().autorelease();
    }
    Thread.sleep(LINGER_MILLIS);
  }

  private static void onThread(String name, Callable<Void> work) throws Exception {
    FutureTask<Void> task = new FutureTask<>(work);
    new Thread(task, name).start();
    task.get();
  }
}
