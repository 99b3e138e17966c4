// A backlog builds for a few intervals and drains again, each time a little higher.
// options: interval=100ms
// expect: nothing
import dev.refscope.RefCounted;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;

public class BacklogRisesAndFalls {
  @RefCounted
  static final class Order {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Queue<Order> backlog = new ArrayDeque<>();
    for (int wave = 0; wave < 4; wave++) {
      // Paced by the clock, so that a slow machine does not stretch a wave into a trend.
      Instant crest = Instant.now().plusMillis(450);
      while (Instant.now().isBefore(crest)) {
        for (int i = 0; i <= wave; i++) {
          backlog.add(new Order());
        }
        Thread.sleep(2);
      }
      while (!backlog.isEmpty()) {
        backlog.remove().release();
      }
      Thread.sleep(300);
    }
  }
}
