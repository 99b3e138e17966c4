// A program's own pool, known by its annotations and with no tokens, is left open by a thread.
// expect: PoolMisuse
import dev.refscope.Autorelease;
import dev.refscope.PoolPop;
import dev.refscope.PoolPush;
import dev.refscope.RefCounted;
import java.util.ArrayList;
import java.util.List;

public class OwnPoolLeftOpen {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Handle {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }
  }

  static final ThreadLocal<List<Handle>> FRAME = new ThreadLocal<>();

  @PoolPush
  static void enterFrame() {
    FRAME.set(new ArrayList<>());
  }

  @Autorelease
  static void addLocal(Handle handle) {
    FRAME.get().add(handle);
  }

  @PoolPop
  static void leaveFrame() {
    FRAME.get().forEach(Handle::release);
  }

  static void call(boolean fails) {
    enterFrame(); // suspect
    addLocal(new Handle());
    if (!fails || FIXED) {
      leaveFrame();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    for (boolean fails : new boolean[] {false, true}) {
      Thread thread = new Thread(() -> call(fails));
      thread.start();
      thread.join();
    }
  }
}
