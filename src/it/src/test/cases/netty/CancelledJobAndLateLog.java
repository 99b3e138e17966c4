// Two bugs in one program stay two findings: a cancelled job keeps its input, and a slow job's
// input is logged after the job has freed it.
// libraries: netty
// expect: Leak
// expect: UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

public class CancelledJobAndLateLog {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Job(int id, ByteBuf input) {}

  static final class Jobs {
    private final Map<Integer, Job> waiting = new ConcurrentHashMap<>();

    void submit(int id) {
      waiting.put(id, new Job(id, ByteBufAllocator.DEFAULT.directBuffer().writeInt(id)));
    }

    void cancel(int id) { // suspect
      Job job = waiting.remove(id);
      if (FIXED) {
        job.input().release();
      }
    }

    void run(int id, boolean slow) { // suspect 2
      Job job = waiting.remove(id);
      if (slow && FIXED) {
        log(job);
      }
      job.input().release();
      if (slow && !FIXED) {
        log(job);
      }
    }

    private static void log(Job job) {
      try {
        System.out.println("slow job with input " + job.input().getInt(0));
      } catch (IllegalReferenceCountException e) {
        System.out.println("the input was already freed");
      }
    }
  }

  public static void main(String[] args) {
    Jobs jobs = new Jobs();
    for (int i = 0; i < 30; i++) {
      int id = i;
      jobs.submit(id);
      if (id == 12) {
        jobs.cancel(id);
      } else {
        CompletableFuture.runAsync(() -> jobs.run(id, id == 20)).join();
      }
    }
  }
}
