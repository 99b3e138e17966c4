// A parser frees its scratch buffer on an error and again when it is disposed. By then the object
// has been recycled, so the exception hits an encoder that did nothing wrong.
// libraries: netty
// expect: OverRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.util.IllegalReferenceCountException;
import io.netty.util.concurrent.FastThreadLocalThread;

public class StaleScratchBuffer {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Parser {
    private ByteBuf scratch = ByteBufAllocator.DEFAULT.directBuffer(64);

    void feed(int value) {
      if (value < 0) {
        scratch.release(); // suspect
        if (FIXED) {
          scratch = Unpooled.EMPTY_BUFFER;
        }
      } else {
        scratch.writeInt(value);
      }
    }

    void dispose() {
      scratch.release(); // suspect
    }
  }

  static final class Encoder {
    private final ByteBuf out = ByteBufAllocator.DEFAULT.directBuffer(64);

    void close() {
      try {
        out.release();
      } catch (IllegalReferenceCountException e) {
        System.out.println("the encoder's buffer was already freed");
      }
    }
  }

  static void serve() {
    for (int request = 0; request < 40; request++) {
      Parser parser = new Parser();
      boolean malformed = request == 33;
      parser.feed(malformed ? -1 : request);
      if (!malformed) {
        parser.dispose();
      }
      Encoder encoder = new Encoder();
      // A failed parser is kept until the reply has been encoded from its state.
      if (malformed) {
        parser.dispose();
      }
      encoder.close();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread loop = new FastThreadLocalThread(StaleScratchBuffer::serve);
    loop.start();
    loop.join();
  }
}
