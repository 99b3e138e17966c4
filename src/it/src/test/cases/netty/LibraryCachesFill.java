// A generic map that evicts, a cache's map view and a queue that tells its room fill evenly.
// libraries: netty com.github.ben-manes.caffeine:caffeine:3.2.2 com.google.guava:guava:33.4.8-jre
// options: interval=100ms
// expect: nothing
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.EvictingQueue;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

public class LibraryCachesFill {
  static final int LIMIT = 2000;

  static final class Lru<K, V> extends LinkedHashMap<K, V> {
    private final Consumer<V> evicted;

    Lru(Consumer<V> evicted) {
      this.evicted = evicted;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
      if (size() > LIMIT) {
        evicted.accept(eldest.getValue());
      }
      return size() > LIMIT;
    }
  }

  static final Map<Integer, ByteBuf> LAST_USED = new Lru<>(ByteBuf::release);
  static final EvictingQueue<ByteBuf> RECENT = EvictingQueue.create(LIMIT);
  static final Map<Integer, ByteBuf> PAGES =
      Caffeine.newBuilder()
          .maximumSize(LIMIT)
          .<Integer, ByteBuf>evictionListener((id, page, cause) -> page.release())
          .build()
          .asMap();

  public static void main(String[] args) throws InterruptedException {
    for (int id = 0; id < 1500; id++) {
      LAST_USED.put(id, ByteBufAllocator.DEFAULT.directBuffer(8));
      PAGES.put(id, ByteBufAllocator.DEFAULT.directBuffer(8));
      if (RECENT.remainingCapacity() == 0) {
        RECENT.remove().release();
      }
      RECENT.add(ByteBufAllocator.DEFAULT.directBuffer(8));
      Thread.sleep(2);
    }
  }
}
