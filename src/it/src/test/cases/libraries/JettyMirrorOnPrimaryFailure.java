// A chunk is written to a primary sink, whose callback releases it. When the write fails, the same
// chunk is first queued for a replay, which releases it too.
// libraries: jetty
// expect: OverRelease or UseAfterRelease
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

public class JettyMirrorOnPrimaryFailure {
  record Replay(String target, Content.Chunk chunk) {}

  static final class Journal {
    final Queue<Replay> replays = new ConcurrentLinkedQueue<>();
    int replayed;

    void add(Replay replay) {
      replays.add(replay);
    }

    void drain() {
      for (Replay replay; (replay = replays.poll()) != null; ) {
        replayed++;
        replay.chunk().release();
      }
    }
  }

  static class Forward implements Callback {
    final Content.Chunk chunk;
    final Journal journal;
    final CompletableFuture<Void> done = new CompletableFuture<>();

    Forward(Content.Chunk chunk, Journal journal) {
      this.chunk = chunk;
      this.journal = journal;
    }

    CompletableFuture<Void> to(Content.Sink sink) {
      sink.write(chunk.isLast(), chunk.getByteBuffer().slice(), this);
      return done.whenComplete((ok, failure) -> chunk.release());
    }

    @Override
    public void succeeded() {
      done.complete(null);
    }

    @Override
    public void failed(Throwable cause) { // suspect
      journal.add(new Replay("standby", chunk));
      done.completeExceptionally(cause);
    }
  }

  static final class RetainingForward extends Forward {
    RetainingForward(Content.Chunk chunk, Journal journal) {
      super(chunk, journal);
    }

    @Override
    public void failed(Throwable cause) {
      chunk.retain();
      journal.add(new Replay("standby", chunk));
      done.completeExceptionally(cause);
    }
  }

  static Content.Chunk receive(ByteBufferPool pool) {
    RetainableByteBuffer buffer = pool.acquire(512, true);
    BufferUtil.append(buffer.getByteBuffer(), "event=login".getBytes(US_ASCII));
    return Content.Chunk.asChunk(buffer.getByteBuffer(), true, buffer);
  }

  public static void main(String[] args) throws InterruptedException {
    BiFunction<Content.Chunk, Journal, Forward> forwards =
        Boolean.getBoolean("fixed") ? RetainingForward::new : Forward::new;
    ExecutorService selector = Executors.newSingleThreadExecutor();
    Content.Sink primary =
        (last, bytes, callback) ->
            selector.execute(() -> callback.failed(new IOException("reset")));
    Journal journal = new Journal();
    Forward forward = forwards.apply(receive(new ArrayByteBufferPool()), journal);
    System.out.println(forward.to(primary).handle((ok, e) -> e == null ? "sent" : "failed").join());
    try {
      journal.drain();
    } catch (IllegalStateException e) {
      System.out.println("caught " + e.getClass());
    }
    selector.shutdown();
    selector.awaitTermination(1, TimeUnit.MINUTES);
  }
}
