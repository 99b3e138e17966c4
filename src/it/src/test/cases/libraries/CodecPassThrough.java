// Compresses pages for upload. When the codec fails, the page is stored as it is.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: OverRelease or UseAfterRelease
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

public class CodecPassThrough {
  record Page(int number, ArrowBuf raw) {}

  record Part(int number, String codec, ArrowBuf bytes) {}

  static class Encoder {
    final BufferAllocator allocator;

    Encoder(BufferAllocator allocator) {
      this.allocator = allocator;
    }

    /** Returns a part that the caller closes. The page stays the caller's too. */
    Part encode(Page page) {
      try {
        return new Part(page.number(), "delta", compress(page.raw()));
      } catch (ArithmeticException e) {
        return stored(page);
      }
    }

    ArrowBuf compress(ArrowBuf raw) {
      int delta = Math.toIntExact(raw.getLong(8) - raw.getLong(0));
      ArrowBuf packed = allocator.buffer(16);
      packed.setLong(0, raw.getLong(0));
      packed.setInt(8, delta);
      return packed;
    }

    Part stored(Page page) { // suspect
      return new Part(page.number(), "none", page.raw().slice(0, 16));
    }
  }

  static final class EncoderV2 extends Encoder {
    EncoderV2(BufferAllocator allocator) {
      super(allocator);
    }

    @Override
    Part stored(Page page) {
      page.raw().getReferenceManager().retain();
      return new Part(page.number(), "none", page.raw().slice(0, 16));
    }
  }

  static final class Uploader {
    final Queue<Part> parts = new ConcurrentLinkedQueue<>();
    long uploaded;

    void drain() {
      for (Part part; (part = parts.poll()) != null; ) {
        try (ArrowBuf bytes = part.bytes()) {
          uploaded += bytes.capacity();
        } catch (IllegalStateException e) {
          System.out.println("part " + part.number() + ": " + e);
        }
      }
    }
  }

  static void writePage(Encoder encoder, Uploader uploader, int number) {
    try (ArrowBuf raw = encoder.allocator.buffer(64)) {
      raw.setLong(0, number);
      raw.setLong(8, number == 14 ? Long.MAX_VALUE : number + 5);
      uploader.parts.add(encoder.encode(new Page(number, raw)));
    }
  }

  public static void main(String[] args) throws Exception {
    ExecutorService network = Executors.newSingleThreadExecutor();
    Uploader uploader = new Uploader();
    try (BufferAllocator allocator = new RootAllocator()) {
      Encoder encoder =
          Boolean.getBoolean("fixed") ? new EncoderV2(allocator) : new Encoder(allocator);
      for (int i = 0; i < 24; i++) {
        writePage(encoder, uploader, i);
        if (i % 4 == 3) {
          network.submit(uploader::drain).get();
        }
      }
    }
    network.shutdown();
    network.awaitTermination(5, TimeUnit.SECONDS);
  }
}
