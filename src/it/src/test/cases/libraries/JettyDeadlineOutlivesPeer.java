// Each peer's half-read message sits in a pooled buffer, indexed by peer and by deadline.
// A disconnect frees it but leaves the deadline, which later frees another peer's buffer.
// libraries: jetty
// expect: OverRelease or UseAfterRelease
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.BufferUtil;

public class JettyDeadlineOutlivesPeer {
  record Partial(String peer, long deadline, RetainableByteBuffer buffer) {}

  static class Reassembly {
    final ByteBufferPool pool = new ArrayByteBufferPool();
    final Map<String, Partial> byPeer = new HashMap<>();
    final NavigableMap<Long, Partial> byDeadline = new TreeMap<>();

    synchronized void begin(String peer, long now, String text) {
      Partial partial = new Partial(peer, now + 30, pool.acquire(1024, true));
      BufferUtil.append(partial.buffer().getByteBuffer(), text.getBytes(US_ASCII));
      byPeer.put(peer, partial);
      byDeadline.put(partial.deadline(), partial);
    }

    synchronized int complete(String peer) {
      Partial partial = byPeer.remove(peer);
      byDeadline.remove(partial.deadline());
      int length = partial.buffer().remaining();
      partial.buffer().release();
      return length;
    }

    synchronized void disconnected(String peer) { // suspect
      Partial partial = byPeer.remove(peer);
      if (partial != null) {
        partial.buffer().release();
      }
    }

    synchronized void expire(long now) {
      while (!byDeadline.isEmpty() && byDeadline.firstKey() <= now) {
        Partial partial = byDeadline.pollFirstEntry().getValue();
        byPeer.remove(partial.peer());
        partial.buffer().release();
      }
    }
  }

  static final class ConsistentReassembly extends Reassembly {
    @Override
    synchronized void disconnected(String peer) {
      Partial partial = byPeer.remove(peer);
      if (partial != null) {
        byDeadline.remove(partial.deadline());
        partial.buffer().release();
      }
    }
  }

  record Clock(ExecutorService thread, Reassembly reassembly) {
    void tick(long now) {
      CompletableFuture.runAsync(() -> reassembly.expire(now), thread).join();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Reassembly reassembly =
        Boolean.getBoolean("fixed") ? new ConsistentReassembly() : new Reassembly();
    Clock clock = new Clock(Executors.newSingleThreadExecutor(), reassembly);
    for (int i = 0; i < 20; i++) {
      String peer = "s" + i;
      long now = i * 40L;
      reassembly.begin(peer, now, "first half");
      clock.tick(now + 1);
      try {
        if (i == 12) {
          reassembly.disconnected(peer);
        } else if (i % 5 == 4) {
          clock.tick(now + 35);
        } else {
          reassembly.complete(peer);
        }
      } catch (IllegalStateException e) {
        System.out.println("caught " + e.getClass() + " in " + peer);
      }
    }
    clock.thread().shutdown();
    clock.thread().awaitTermination(1, TimeUnit.MINUTES);
  }
}
