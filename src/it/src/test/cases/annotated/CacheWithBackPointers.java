// Reference loops that own no count stand through many scans: entries that point at the cache that
// will release them, a list linked both ways, and a callback that captures its owner.
// options: interval=100ms
// expect: nothing
import dev.refscope.RefCounted;
import dev.refscope.Unowned;
import java.util.HashMap;
import java.util.Map;

public class CacheWithBackPointers {
  @RefCounted
  static final class Block {
    private final Cache cache;
    private final Runnable onHit = () -> this.hits++;
    @Unowned private Block older;
    private Block newer;
    private int hits;
    private int count = 1;

    Block(Cache cache) {
      this.cache = cache;
    }

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        cache.freed++;
      }
    }
  }

  static final class Cache implements AutoCloseable {
    private final Map<Integer, Block> blocks = new HashMap<>();
    private Block newest;
    private int freed;

    Block get(int key) {
      Block block = blocks.computeIfAbsent(key, missing -> link(new Block(this)));
      block.retain();
      block.onHit.run();
      return block;
    }

    private Block link(Block block) {
      block.older = newest;
      if (newest != null) {
        newest.newer = block;
      }
      newest = block;
      return block;
    }

    @Override
    public void close() {
      blocks.values().forEach(Block::release);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Cache cache = new Cache();
    try (cache) {
      for (int read = 0; read < 200; read++) {
        cache.get(read % 16).release();
      }
      Thread.sleep(1500);
    }
    System.out.println(cache.freed + " of 16 blocks were freed");
  }
}
