package workload;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * Once a line has come, makes pages on four threads, in every way that moves a page's history after
 * an attach. Each thread loses ten pages, and releases one twice.
 */
public final class ShortLives {
  private static final int PAGES = 100_000;
  private static final Executor OTHER_THREAD = Executors.newSingleThreadExecutor();

  private final Queue<Page> waiting = new ArrayDeque<>();

  public static void main(String[] args) throws IOException {
    new Page(1).release();
    System.out.println("ready");
    System.in.read();
    IntStream.range(0, 4)
        .mapToObj(
            seed ->
                CompletableFuture.runAsync(
                    () -> new ShortLives().run(new Random(seed)), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    System.out.println("done");
    new CompletableFuture<>().join();
  }

  private void run(Random random) {
    for (int i = 0; i < PAGES; i++) {
      use(random.nextInt(100));
      if (i % (PAGES / 10) == 0) {
        lose();
      }
    }
    Page page = new Page(1);
    finish(page);
    for (int i = 0; i < 100; i++) {
      finish(new Page(1));
    }
    cleanUp(page);
    waiting.forEach(ShortLives::finish);
  }

  private void use(int way) {
    Page page = new Page(1);
    if (way == 0) {
      CompletableFuture.runAsync(() -> finish(page), OTHER_THREAD).join();
    } else if (way < 5) {
      waiting.add(page);
      if (waiting.size() > 50) {
        finish(waiting.remove());
      }
    } else if (way < 10) {
      synchronized (page) {
        finish(page);
      }
    } else if (way >= 15 || System.identityHashCode(page) != 0) {
      finish(page);
    }
  }

  private static void lose() {
    new Page(1);
  }

  private static void finish(Page page) {
    page.release();
  }

  private static void cleanUp(Page page) {
    try {
      page.release();
    } catch (IllegalStateException expected) {
      // As a careless caller would.
    }
  }
}
