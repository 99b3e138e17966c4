package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class PoolMemoryTest {
  private static final com.sun.management.ThreadMXBean THREADS =
      (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Manual object = new Manual();
  private int expected;

  @Test
  void aMillionEntriesDrainInOrderAndGiveTheirPagesBack() throws Exception {
    int entries = 1_000_000;
    onNewThread(
        () -> {
          AutoreleasePool pool = AutoreleasePool.push();
          for (int i = 0; i < entries; i++) {
            int index = i;
            new Manual(() -> expected -= expected == index + 1 ? 1 : 0).autorelease();
          }
          assertThat(AutoreleasePool.pendingCount()).isEqualTo(entries);
          assertThat(AutoreleasePool.pageCount()).isGreaterThan(900);
          expected = entries;
          pool.close();
          assertThat(expected).as("entries not released in their turn").isZero();
          assertThat(AutoreleasePool.pageCount()).as("the first and a spare").isEqualTo(2);
          assertThat(AutoreleasePool.highWaterMark()).isEqualTo(entries);
        });
  }

  @Test
  void aRefilledPoolAllocatesNothingPerObject() throws Exception {
    onNewThread(
        () -> {
          for (int i = 0; i < 5; i++) {
            bytesToFill(1000);
          }
          assertThat(bytesToFill(1000)).isLessThan(100);
        });
  }

  @Test
  void aThreadWithASmallPoolPaysLittle() throws Exception {
    bytesToFill(10); // Loads the classes.
    onNewThread(() -> assertThat(bytesToFill(10)).isBetween(1L, 512L));
  }

  private long bytesToFill(int entries) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    AutoreleasePool pool = AutoreleasePool.push();
    for (int i = 0; i < entries; i++) {
      object.retain().autorelease();
    }
    pool.close();
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  private static void onNewThread(Runnable test) throws Exception {
    FutureTask<Void> task = new FutureTask<>(test, null);
    new Thread(task).start();
    task.get();
  }
}
