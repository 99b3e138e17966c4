// A page with methods and a count of its own naming is unpinned only when the stage succeeds.
// expect: Leak
//   objectClass: Page
//   objects: ^2$
import dev.refscope.Count;
import dev.refscope.RefCounted;
import dev.refscope.Release;
import dev.refscope.Retain;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

public class PinnedPageOfFailedStage {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final AtomicInteger EVICTED = new AtomicInteger();

  @RefCounted
  static final class Page {
    private static final AtomicIntegerFieldUpdater<Page> PINS =
        AtomicIntegerFieldUpdater.newUpdater(Page.class, "pins");
    final int number;
    private volatile long touches;
    @Count private volatile int pins = 1;

    Page(int number) {
      this.number = number;
    }

    @Retain
    void pin() {
      touches++;
      PINS.incrementAndGet(this);
    }

    @Release
    void unpin() {
      if (PINS.decrementAndGet(this) == 0) {
        EVICTED.incrementAndGet();
      }
    }
  }

  static void checksum(Page page) {
    if (page.number % 10 == 9) {
      throw new IllegalStateException("torn page");
    }
  }

  static CompletableFuture<Void> verify(Page page) { // suspect
    page.pin();
    CompletableFuture<Void> checked = CompletableFuture.runAsync(() -> checksum(page));
    return FIXED
        ? checked.whenComplete((done, error) -> page.unpin())
        : checked.thenRun(page::unpin);
  }

  public static void main(String[] args) {
    for (int number = 0; number < 20; number++) {
      Page page = new Page(number);
      CompletableFuture<Void> verified = verify(page);
      page.unpin();
      verified.exceptionally(error -> null).join();
    }
    System.out.println(EVICTED + " of 20 pages were evicted");
  }
}
