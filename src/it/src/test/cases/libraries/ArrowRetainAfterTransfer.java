// A transfer already gives the new allocator a count. The very first buffer gets a second one.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: Leak
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

public class ArrowRetainAfterTransfer {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Result implements AutoCloseable {
    private final ArrowBuf values;

    Result(ArrowBuf scratch, BufferAllocator owner) {
      values =
          scratch.getReferenceManager().transferOwnership(scratch, owner).getTransferredBuffer();
      if (!FIXED) {
        values.getReferenceManager().retain(); // suspect
      }
    }

    long total() {
      return values.getLong(0);
    }

    @Override
    public void close() {
      values.close();
    }
  }

  static Result compute(BufferAllocator query, BufferAllocator session) {
    try (ArrowBuf scratch = query.buffer(64)) {
      scratch.setLong(0, 1234);
      return new Result(scratch, session);
    }
  }

  public static void main(String[] args) {
    BufferAllocator root = new RootAllocator();
    BufferAllocator session = root.newChildAllocator("session", 0, 1 << 20);
    try (BufferAllocator query = root.newChildAllocator("query", 0, 1 << 20);
        Result result = CompletableFuture.supplyAsync(() -> compute(query, session)).join()) {
      System.out.println("total " + result.total());
    }
    System.out.println("still allocated: " + session.getAllocatedMemory());
  }
}
