// A timer's list of callbacks holds this::release. Timers that fire keep the list, but no count.
// expect: RetainCycle
//   leaked: true
//   cycle: onFire\[\]
//   objects: ^1$
import dev.refscope.RefCounted;
import java.util.ArrayList;
import java.util.List;

public class ReleasedByAMethodReference {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Timer {
    private final List<Runnable> onFire = new ArrayList<>();
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }

    void arm() {
      retain(); // suspect
      onFire.add(this::release);
    }

    void fire() {
      onFire.forEach(Runnable::run);
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      Timer timer = new Timer();
      timer.arm();
      if (i != 4 || FIXED) {
        timer.fire();
      }
      timer.release();
    }
  }
}
