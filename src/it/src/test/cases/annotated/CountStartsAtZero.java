// The count starts at 0, and each holder takes its own. A setter drops the texture it replaces.
// expect: Leak
//   objectClass: Texture
import dev.refscope.RefCounted;

public class CountStartsAtZero {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Texture {
    static int freed;
    private int holders;

    void incStrong() {
      holders++;
    }

    void decStrong() {
      if (--holders == 0) {
        freed++;
      }
    }
  }

  static class Sprite {
    Texture texture;

    void show(Texture next) { // suspect
      next.incStrong();
      texture = next;
    }

    void destroy() {
      texture.decStrong();
    }
  }

  static final class TidySprite extends Sprite {
    @Override
    void show(Texture next) {
      Texture previous = texture;
      super.show(next);
      if (previous != null) {
        previous.decStrong();
      }
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      // Never held, so there is nothing to give back.
      new Texture();
      Sprite sprite = FIXED ? new TidySprite() : new Sprite();
      sprite.show(new Texture());
      if (i == 6) {
        sprite.show(new Texture());
      }
      sprite.destroy();
    }
    System.out.println(Texture.freed + " of 11 held textures were freed");
  }
}
