// Writes responses from pooled buffers. A watchdog fails those that take too long.
// libraries: jetty
// expect: OverRelease or UseAfterRelease
import java.nio.channels.ClosedChannelException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

public class WriteWatchdog {
  record Write(int id, RetainableByteBuffer buffer) {}

  static class Flusher {
    final Map<Integer, Write> active = new ConcurrentHashMap<>();
    final ByteBufferPool pool;

    Flusher(ByteBufferPool pool) {
      this.pool = pool;
    }

    Callback begin(int id, String text) {
      RetainableByteBuffer buffer = pool.acquire(2048, true);
      BufferUtil.append(buffer.getByteBuffer(), BufferUtil.toBuffer(text));
      Write write = new Write(id, buffer);
      active.put(id, write);
      return Callback.from(() -> completed(write), failure -> completed(write));
    }

    void completed(Write write) { // suspect
      active.remove(write.id());
      write.buffer().release();
    }

    void expire(int id) { // suspect
      Write write = active.remove(id);
      if (write != null) {
        System.out.println("write " + id + " timed out");
        write.buffer().release();
      }
    }
  }

  static final class FlusherV2 extends Flusher {
    FlusherV2(ByteBufferPool pool) {
      super(pool);
    }

    @Override
    void completed(Write write) {
      if (active.remove(write.id()) != null) {
        write.buffer().release();
      }
    }
  }

  static final class Network {
    final ExecutorService selector = Executors.newSingleThreadExecutor();

    void signal(Runnable event) throws InterruptedException {
      try {
        selector.submit(event).get();
      } catch (ExecutionException e) {
        System.out.println("callback failed: " + e.getCause());
      }
    }

    void stop() throws InterruptedException {
      selector.shutdown();
      selector.awaitTermination(5, TimeUnit.SECONDS);
    }
  }

  public static void main(String[] args) throws Exception {
    ArrayByteBufferPool pool = new ArrayByteBufferPool();
    Flusher flusher = Boolean.getBoolean("fixed") ? new FlusherV2(pool) : new Flusher(pool);
    Network network = new Network();
    for (int id = 0; id < 20; id++) {
      network.signal(flusher.begin(id, "200 OK")::succeeded);
    }
    Callback stuck = flusher.begin(20, "200 OK, to a slow client");
    CompletableFuture.runAsync(() -> flusher.expire(20)).join();
    Callback next = flusher.begin(21, "200 OK");
    network.signal(() -> stuck.failed(new ClosedChannelException()));
    network.signal(next::succeeded);
    network.stop();
    pool.clear();
  }
}
