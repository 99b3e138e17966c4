// Four kinds of cache fill at an even pace for the whole run, and none has reached its limit.
// libraries: netty com.github.ben-manes.caffeine:caffeine:3.2.2
// options: interval=100ms
// expect: nothing
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

public class CachesFillSteadily {
  static final int LIMIT = Integer.getInteger("limit", 1600);

  static final Deque<ByteBuf> RECENT = new ArrayDeque<>();
  static final Queue<ByteBuf> SPARE = new ArrayBlockingQueue<>(LIMIT);
  static final Cache<Integer, ByteBuf> PAGES =
      Caffeine.newBuilder()
          .maximumSize(LIMIT)
          .<Integer, ByteBuf>removalListener((key, page, cause) -> page.release())
          .build();
  static final Map<Integer, ByteBuf> LAST_USED =
      Collections.synchronizedMap(
          new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, ByteBuf> eldest) {
              return size() > LIMIT && eldest.getValue().release();
            }
          });

  static void remember(ByteBuf message) {
    RECENT.add(message);
    while (LIMIT < RECENT.size()) {
      RECENT.remove().release();
    }
  }

  static void spare(ByteBuf buffer) {
    if (!SPARE.offer(buffer)) {
      buffer.release();
    }
  }

  static void page(int id) {
    PAGES.put(id, ByteBufAllocator.DEFAULT.directBuffer(8));
  }

  static void use(int id) {
    LAST_USED.put(id, ByteBufAllocator.DEFAULT.directBuffer(8));
  }

  public static void main(String[] args) throws InterruptedException {
    for (int id = 0; id < 1500; id++) {
      remember(ByteBufAllocator.DEFAULT.directBuffer(8));
      spare(ByteBufAllocator.DEFAULT.directBuffer(8));
      page(id);
      use(id);
      Thread.sleep(2);
    }
  }
}
