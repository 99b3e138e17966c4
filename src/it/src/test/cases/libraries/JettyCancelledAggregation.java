// Chunks are retained until a message is complete. Cancelling forgets them.
// libraries: jetty
// expect: Leak
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.BufferUtil;

public class JettyCancelledAggregation {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static class Aggregator {
    final List<Content.Chunk> parts = new ArrayList<>();

    void onContent(Content.Chunk chunk) {
      chunk.retain();
      parts.add(chunk);
    }

    int complete() {
      int length = 0;
      for (Content.Chunk part : parts) {
        length += part.remaining();
        part.release();
      }
      parts.clear();
      return length;
    }

    void cancel() { // suspect
      parts.clear();
    }
  }

  static final class TidyAggregator extends Aggregator {
    @Override
    void cancel() {
      parts.forEach(Content.Chunk::release);
      super.cancel();
    }
  }

  static void receive(ByteBufferPool pool, Aggregator aggregator) {
    RetainableByteBuffer network = pool.acquire(1024, true);
    BufferUtil.append(network.getByteBuffer(), new byte[100], 0, 100);
    Content.Chunk chunk = Content.Chunk.asChunk(network.getByteBuffer(), false, network);
    aggregator.onContent(chunk);
    chunk.release();
  }

  public static void main(String[] args) {
    ArrayByteBufferPool pool = new ArrayByteBufferPool();
    for (int message = 0; message < 8; message++) {
      Aggregator aggregator = FIXED ? new TidyAggregator() : new Aggregator();
      receive(pool, aggregator);
      receive(pool, aggregator);
      CompletableFuture.runAsync(message == 7 ? aggregator::cancel : aggregator::complete).join();
    }
    System.out.println("back in the pool: " + pool.getAvailableDirectByteBufferCount());
  }
}
