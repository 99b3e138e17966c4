// A watcher takes a weak count, and on its time-out path gives back a strong one.
// expect: OverRelease
//   objectClass: Binder
import dev.refscope.Count;
import dev.refscope.RefCounted;
import java.util.concurrent.CompletableFuture;

public class WeakTakenStrongReturned {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Binder {
    @Count private int strong = 1;
    private int weak;

    synchronized void incStrong() {
      strong++;
    }

    synchronized void decStrong() {
      if (--strong < 0) {
        System.out.println("strong count " + strong);
      }
    }

    synchronized void incWeak() {
      weak++;
    }

    synchronized void decWeak() {
      weak--;
    }
  }

  static final class Watcher {
    private final Binder watched;

    Watcher(Binder watched) {
      this.watched = watched;
      watched.incWeak();
    }

    void unlink() {
      watched.decWeak();
    }

    void timeOut() {
      if (FIXED) {
        unlink();
      } else {
        watched.decStrong(); // suspect
      }
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      Binder binder = new Binder();
      Watcher watcher = new Watcher(binder);
      if (i == 7) {
        CompletableFuture.runAsync(watcher::timeOut).join();
        binder.decStrong();
      } else {
        // A weak count may outlive the last strong one.
        binder.decStrong();
        watcher.unlink();
      }
    }
  }
}
