// A connection gives its input buffer back to the pool when it times out, but leaves it in its
// attributes. Closing it later releases the buffer again, when another connection is using it.
// libraries: jetty
// expect: OverRelease or UseAfterRelease
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.ByteBufferPool;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.eclipse.jetty.util.BufferUtil;

public class IdleInputBuffer {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class LineConnection {
    private final Map<String, RetainableByteBuffer> attributes = new ConcurrentHashMap<>();
    private final ByteBufferPool pool;
    private final Queue<String> lines;

    LineConnection(ByteBufferPool pool, Queue<String> lines) {
      this.pool = pool;
      this.lines = lines;
    }

    void onFillable(String text) {
      RetainableByteBuffer input =
          attributes.computeIfAbsent("input", key -> pool.acquire(512, true));
      BufferUtil.append(input.getByteBuffer(), text.getBytes(StandardCharsets.US_ASCII));
      if (text.endsWith("\n")) {
        lines.add(BufferUtil.toString(input.getByteBuffer()));
        attributes.remove("input").release();
      }
    }

    void onIdleExpired() { // suspect
      RetainableByteBuffer input = FIXED ? attributes.remove("input") : attributes.get("input");
      if (input != null) {
        input.release();
      }
    }

    void onClose() {
      attributes.values().forEach(RetainableByteBuffer::release);
      attributes.clear();
    }
  }

  record Event(LineConnection connection, Consumer<LineConnection> action) implements Runnable {
    @Override
    public void run() {
      try {
        action.accept(connection);
      } catch (IllegalStateException e) {
        System.out.println(
            "caught " + e.getClass().getName() + ", lines " + connection.lines.size());
      }
    }
  }

  record Selector(Executor thread) {
    void read(LineConnection connection, String text) {
      thread.execute(new Event(connection, target -> target.onFillable(text)));
    }

    void expire(LineConnection connection) {
      thread.execute(new Event(connection, LineConnection::onIdleExpired));
    }

    void close(LineConnection connection) {
      thread.execute(new Event(connection, LineConnection::onClose));
    }
  }

  static void run() throws Exception {
    ExecutorService thread = Executors.newSingleThreadExecutor();
    Selector selector = new Selector(thread);
    ByteBufferPool pool = new ArrayByteBufferPool();
    Queue<String> lines = new ConcurrentLinkedQueue<>();
    LineConnection slow = new LineConnection(pool, lines);
    LineConnection brisk = new LineConnection(pool, lines);
    for (int i = 0; i < 25; i++) {
      LineConnection connection = i % 2 == 0 ? slow : brisk;
      selector.read(connection, "SET k ");
      selector.read(connection, i + "\n");
    }
    selector.read(slow, "GET ");
    selector.expire(slow);
    selector.read(brisk, "DEL ");
    selector.close(slow);
    selector.read(brisk, "k\n");
    selector.close(brisk);
    thread.shutdown();
    thread.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println(lines.size() + " lines");
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
