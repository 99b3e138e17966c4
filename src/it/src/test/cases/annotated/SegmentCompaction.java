// A compaction pins a log segment, and is queued again when the disk is busy.
// expect: Leak
import dev.refscope.RefCounted;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

public class SegmentCompaction {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Segment {
    private final AtomicInteger count = new AtomicInteger(1);
    final String file;

    Segment(String file) {
      this.file = file;
    }

    void retain() {
      count.incrementAndGet();
    }

    void release() {
      if (count.decrementAndGet() == 0) {
        System.out.println("deleted " + file);
      }
    }
  }

  record Task(Segment segment, CompletableFuture<Void> done) {}

  static final class Disk {
    int busyFor = 1;

    void rewrite(Segment segment) throws TimeoutException {
      if (busyFor-- > 0) {
        throw new TimeoutException("disk busy for " + segment.file);
      }
    }
  }

  static final class Compactor {
    final ExecutorService worker = Executors.newSingleThreadExecutor();
    final Disk disk = new Disk();

    void schedule(Task task) {
      task.segment().retain();
      enqueue(task);
    }

    void enqueue(Task task) {
      worker.execute(() -> run(task));
    }

    void run(Task task) {
      try {
        disk.rewrite(task.segment());
      } catch (TimeoutException e) {
        postpone(task, e);
        return;
      }
      task.segment().release();
      task.done().complete(null);
    }

    void postpone(Task task, Exception cause) { // suspect
      System.out.println("postponed: " + cause.getMessage());
      if (FIXED) {
        enqueue(task);
      } else {
        schedule(task);
      }
    }
  }

  static final class Log {
    final Deque<Segment> sealed = new ArrayDeque<>();

    void roll(String file) {
      sealed.add(new Segment(file));
    }

    void compactOldest(Compactor compactor) {
      Task task = new Task(sealed.peek(), new CompletableFuture<>());
      compactor.schedule(task);
      task.done().join();
      sealed.remove().release();
    }
  }

  public static void main(String[] args) throws Exception {
    Log log = new Log();
    Compactor compactor = new Compactor();
    log.roll("0001.log");
    log.compactOldest(compactor);
    ExecutorService worker = compactor.worker;
    worker.shutdown();
    worker.awaitTermination(5, TimeUnit.SECONDS);
  }
}
