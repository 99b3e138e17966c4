// Caches that are limited by bytes, by age or by an array fill at an even pace for the whole run.
// libraries: netty com.github.ben-manes.caffeine:caffeine:3.2.2
// options: interval=100ms
// expect: nothing
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

public class CachesWithOtherLimits {
  static ByteBuf page() {
    return ByteBufAllocator.DEFAULT.directBuffer(8).writeLong(1);
  }

  static final class ByBytes {
    final Map<Integer, ByteBuf> pages = new LinkedHashMap<>();
    long budget = 100_000;
    long bytes;

    void put(int id, ByteBuf page) {
      pages.put(id, page);
      bytes += page.readableBytes();
      while (isOverBudget()) {
        ByteBuf eldest = pages.remove(pages.keySet().iterator().next());
        bytes -= eldest.readableBytes();
        eldest.release();
      }
    }

    boolean isOverBudget() {
      return bytes > budget;
    }
  }

  static final class RefusesWhenFull {
    final Queue<ByteBuf> pages = new ConcurrentLinkedQueue<>();
    final AtomicLong bytes = new AtomicLong();

    void put(ByteBuf page) {
      if (bytes.addAndGet(page.readableBytes()) <= 100_000) {
        pages.add(page);
      } else {
        page.release();
      }
    }
  }

  record Stamped(ByteBuf page, long at) {}

  static final class ByAge {
    final Deque<Stamped> pages = new ArrayDeque<>();

    void put(ByteBuf page) {
      long now = System.nanoTime();
      pages.add(new Stamped(page, now));
      while (now - pages.peek().at() > TimeUnit.MINUTES.toNanos(5)) {
        pages.remove().page().release();
      }
    }
  }

  static final class Swept {
    final Map<Integer, Stamped> pages = new HashMap<>();

    void put(int id, ByteBuf page) {
      pages.put(id, new Stamped(page, System.currentTimeMillis() + 300_000));
    }

    void sweep() {
      long now = System.currentTimeMillis();
      pages.values().removeIf(each -> each.at() < now && each.page().release());
    }
  }

  static final class Ring {
    final ByteBuf[] pages = new ByteBuf[2048];

    void put(int id, ByteBuf page) {
      if (pages[id % pages.length] != null) {
        pages[id % pages.length].release();
      }
      pages[id % pages.length] = page;
    }
  }

  static final ByBytes BY_BYTES = new ByBytes();
  static final RefusesWhenFull REFUSES = new RefusesWhenFull();
  static final ByAge BY_AGE = new ByAge();
  static final Swept SWEPT = new Swept();
  static final Ring RING = new Ring();
  static final Cache<Integer, ByteBuf> BY_WEIGHT =
      Caffeine.newBuilder()
          .maximumWeight(100_000)
          .<Integer, ByteBuf>weigher((id, page) -> page.readableBytes())
          .removalListener((id, page, cause) -> page.release())
          .build();

  public static void main(String[] args) throws InterruptedException {
    for (int id = 0; id < 1500; id++) {
      BY_BYTES.put(id, page());
      REFUSES.put(page());
      BY_AGE.put(page());
      SWEPT.put(id, page());
      RING.put(id, page());
      BY_WEIGHT.put(id, page());
      if (id % 50 == 0) {
        SWEPT.sweep();
      }
      Thread.sleep(2);
    }
  }
}
