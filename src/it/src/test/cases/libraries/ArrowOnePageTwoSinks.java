// A page that is also audited goes to two sinks, and each closes it.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: OverRelease
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

public class ArrowOnePageTwoSinks {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Sink {
    private final Queue<ArrowBuf> pages = new ConcurrentLinkedQueue<>();

    void accept(ArrowBuf page) {
      pages.add(page);
    }

    void flush() {
      while (!pages.isEmpty()) {
        try {
          pages.remove().close();
        } catch (IllegalStateException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }

  static void route(ArrowBuf page, Sink storage, Sink audit) { // suspect
    if (page.getInt(0) % 10 == 7) {
      if (FIXED) {
        page.getReferenceManager().retain();
      }
      audit.accept(page);
    }
    storage.accept(page);
  }

  public static void main(String[] args) {
    BufferAllocator allocator = new RootAllocator();
    Sink storage = new Sink();
    Sink audit = new Sink();
    for (int id = 0; id < 20; id++) {
      ArrowBuf page = allocator.buffer(256);
      page.setInt(0, id);
      route(page, storage, audit);
    }
    CompletableFuture.runAsync(storage::flush).thenRunAsync(audit::flush).join();
    System.out.println("still allocated: " + allocator.getAllocatedMemory());
  }
}
