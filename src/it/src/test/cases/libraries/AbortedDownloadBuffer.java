// Each download borrows a pooled buffer. A failed download gives its buffer back but keeps the
// field, and its completion later releases the buffer while another download has it.
// libraries: jetty
// expect: OverRelease or UseAfterRelease
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

public class AbortedDownloadBuffer {
  static class Download {
    RetainableByteBuffer buffer;
    final CompletableFuture<Integer> written = new CompletableFuture<>();

    void start(ByteBufferPool pool, int id) {
      buffer = pool.acquire(1024, true);
      BufferUtil.append(buffer.getByteBuffer(), new byte[] {(byte) id, 1, 2});
    }

    void succeeded() {
      written.complete(buffer.remaining());
    }

    void failed(Throwable cause) { // suspect
      buffer.release();
      written.completeExceptionally(cause);
    }

    void completed() {
      if (buffer != null) {
        buffer.release();
        buffer = null;
      }
    }
  }

  static final class ForgettingDownload extends Download {
    @Override
    void failed(Throwable cause) {
      buffer.release();
      buffer = null;
      written.completeExceptionally(cause);
    }
  }

  record Transport(Executor selector) {
    CompletableFuture<Void> write(Download download, boolean connected) {
      Callback callback = Callback.from(download::succeeded, download::failed);
      return CompletableFuture.runAsync(
          () -> {
            if (connected) {
              callback.succeeded();
            } else {
              callback.failed(new ClosedChannelException());
            }
          },
          selector);
    }
  }

  static final class Completions {
    private final Queue<Download> due = new ArrayDeque<>();

    void add(Download download) {
      due.add(download);
    }

    void runAll() {
      for (Download download = due.poll(); download != null; download = due.poll()) {
        try {
          download.completed();
        } catch (IllegalStateException e) {
          System.out.println(
              "caught "
                  + e.getClass().getName()
                  + ", aborted: "
                  + download.written.isCompletedExceptionally());
        }
      }
    }
  }

  static void run(Supplier<Download> downloads) throws Exception {
    ExecutorService selector = Executors.newSingleThreadExecutor();
    ByteBufferPool pool = new ArrayByteBufferPool();
    Transport transport = new Transport(selector);
    Completions completions = new Completions();
    int sent = 0;
    for (int id = 0; id < 30; id++) {
      Download download = downloads.get();
      download.start(pool, id);
      transport.write(download, id != 17).join();
      completions.add(download);
      if (!download.written.isCompletedExceptionally()) {
        sent++;
        completions.runAll();
      }
    }
    selector.shutdown();
    selector.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println("sent " + sent);
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? ForgettingDownload::new : Download::new);
  }
}
