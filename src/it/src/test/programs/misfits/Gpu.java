import java.util.concurrent.atomic.AtomicInteger;

/** A correct program, whose classes the tests describe rightly and wrongly. */
public class Gpu {
  public static void main(String[] args) {
    for (Texture texture : new Texture[] {new MipTexture(), new Texture()}) {
      texture.grab();
      texture.drop();
      new Stage().show(texture);
    }
    new Sprite().texture.drop();
    Atlas atlas = new Atlas();
    atlas.grab();
    atlas.drop();
    atlas.drop();
    new Image().release();
  }

  static class State {
    int users = 1;
  }

  static class Texture {
    final State state = new State();
    final int size = 4096;
    byte[] pixels = new byte[8];
    String label = "sky";

    void grab() {
      state.users++;
    }

    void drop() {
      state.users--;
    }
  }

  static class MipTexture extends Texture {
    int levels = 4;

    void share() {
      state.users++;
    }
  }

  static class Sprite {
    final Texture texture = new Texture();
  }

  static final class Stage {
    void show(Texture texture) {
      texture.drop();
    }
  }

  interface Tally {
    void add(int amount);
  }

  static class SharedTally implements Tally {
    private final AtomicInteger users = new AtomicInteger(1);

    public void add(int amount) {
      users.addAndGet(amount);
    }
  }

  static class Atlas {
    private final Tally tally = new SharedTally();

    void grab() {
      tally.add(1);
    }

    void drop() {
      tally.add(-1);
    }
  }

  interface Counted {
    AtomicInteger counter();

    default void release() {
      counter().decrementAndGet();
    }
  }

  static class Image implements Counted {
    private final AtomicInteger users = new AtomicInteger(1);

    public AtomicInteger counter() {
      return users;
    }
  }
}
