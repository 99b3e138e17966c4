// A failed write frees the writer's buffer. Closing the writer frees it again, but by then the
// pool has lent it to another writer, whose own close is the one that throws.
// libraries: jetty
// expect: OverRelease
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.Callback;

public class JettyStaleWriteBuffer {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class FrameWriter implements Callback {
    private RetainableByteBuffer buffer;

    FrameWriter(ByteBufferPool pool) {
      buffer = pool.acquire(4096, true);
    }

    @Override
    public void failed(Throwable cause) { // suspect
      buffer.release();
      if (FIXED) {
        buffer = null;
      }
    }

    void abort() {
      if (buffer != null) {
        buffer.release(); // suspect
      }
    }

    void finish() {
      buffer.release();
    }
  }

  public static void main(String[] args) {
    ByteBufferPool pool = new ArrayByteBufferPool();
    for (int i = 0; i < 10; i++) {
      FrameWriter writer = new FrameWriter(pool);
      if (i % 3 == 0) {
        writer.abort();
      } else {
        writer.finish();
      }
    }
    FrameWriter broken = new FrameWriter(pool);
    CompletableFuture.runAsync(() -> broken.failed(new IOException("broken pipe"))).join();
    FrameWriter next = new FrameWriter(pool);
    broken.abort();
    try {
      next.finish();
    } catch (IllegalStateException e) {
      System.out.println("the next writer's buffer was already freed");
    }
  }
}
