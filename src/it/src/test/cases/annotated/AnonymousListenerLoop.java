// A view owns its model, and the model's list holds an anonymous listener that owns the view.
// expect: RetainCycle
//   leaked: true
//   cycle: listeners
//   cycle: model
import dev.refscope.RefCounted;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

public class AnonymousListenerLoop {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  interface Listener {
    void detached();
  }

  @RefCounted
  abstract static class Counted {
    static int open;
    private int count = 1;

    Counted() {
      open++;
    }

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        open--;
        dispose();
      }
    }

    abstract void dispose();
  }

  static final class Model extends Counted {
    final List<Listener> listeners = new CopyOnWriteArrayList<>();

    @Override
    void dispose() {
      for (Listener listener : listeners) {
        listener.detached();
      }
    }
  }

  static final class View extends Counted {
    private final Model model = new Model();
    private boolean stale;

    void bind() { // suspect
      retain();
      model.listeners.add(
          new Listener() {
            @Override
            public void detached() {
              release();
            }
          });
    }

    void bindWithoutACount() {
      model.listeners.add(
          new Listener() {
            @Override
            public void detached() {
              stale = true;
            }
          });
    }

    @Override
    void dispose() {
      model.release();
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 4; i++) {
      View view = new View();
      if (FIXED) {
        view.bindWithoutACount();
      } else {
        view.bind();
      }
      view.release();
    }
    System.out.println(Counted.open + " still open");
  }
}
