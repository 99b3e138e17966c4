// Owners that are dropped unclosed give their count back from a finalizer or a Cleaner.
// options: interval=100ms
// expect: nothing
import dev.refscope.RefCounted;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

public class ReleasedByTheCollector {
  static final Cleaner CLEANER = Cleaner.create();
  static final CountDownLatch FREED = new CountDownLatch(40);

  @RefCounted
  static final class Mapping {
    private final AtomicInteger count = new AtomicInteger(1);

    void retain() {
      count.incrementAndGet();
    }

    void release() {
      if (count.decrementAndGet() == 0) {
        FREED.countDown();
      }
    }
  }

  static final class Finalized {
    private final Mapping mapping = new Mapping();

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
      mapping.release();
    }
  }

  static final class Cleaned {
    private final Mapping mapping = new Mapping();

    Cleaned() {
      CLEANER.register(this, mapping::release);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    List<Object> owners = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      owners.addAll(List.of(new Finalized(), new Cleaned()));
    }
    Thread.sleep(300);
    owners.clear();
    do {
      System.gc();
    } while (!FREED.await(100, TimeUnit.MILLISECONDS));
    // These are still waiting for the collector when the JVM exits.
    new Finalized();
    new Cleaned();
  }
}
