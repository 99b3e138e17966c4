// A page is split into a header and a body. A corrupt page's header is kept for a report.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: OverRelease or UseAfterRelease
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

public class QuarantinedPageSlice {
  record Page(ArrowBuf memory) {
    ArrowBuf header() {
      return memory.slice(0, 8);
    }

    boolean valid() {
      return memory.getInt(0) == 0x50415231;
    }
  }

  static final class Evidence {
    String file;
    ArrowBuf header;
  }

  static final class Quarantine {
    private final List<Evidence> items = new ArrayList<>();

    void add(Evidence evidence) {
      items.add(evidence);
    }

    void close() {
      for (Evidence evidence : items) {
        System.out.println("corrupt: " + evidence.file);
        evidence.header.close();
      }
      items.clear();
    }
  }

  static final class Loader {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    private final Quarantine quarantine;

    Loader(Quarantine quarantine) {
      this.quarantine = quarantine;
    }

    void load(String file, Page page) {
      try {
        if (!page.valid()) {
          setAside(file, page);
        }
      } finally {
        page.memory().close();
      }
    }

    private void setAside(String file, Page page) { // suspect
      Evidence evidence = new Evidence();
      evidence.file = file;
      evidence.header = page.header();
      if (FIXED) {
        evidence.header.getReferenceManager().retain();
      }
      quarantine.add(evidence);
    }
  }

  static Page read(BufferAllocator allocator) {
    ArrowBuf memory = allocator.buffer(128);
    memory.setZero(0, 128);
    return new Page(memory);
  }

  public static void main(String[] args) throws Exception {
    try (BufferAllocator allocator = new RootAllocator()) {
      Quarantine quarantine = new Quarantine();
      Loader loader = new Loader(quarantine);
      CompletableFuture.supplyAsync(() -> read(allocator))
          .thenAccept(page -> loader.load("part-0", page))
          .join();
      quarantine.close();
    } catch (IllegalStateException e) {
      System.out.println("caught " + e);
    }
  }
}
