// Unusual method names, a count inside another object, and a wrapper: all from a profile file.
// options: profile=${folder}/gpu.profile
// expect: Leak
//   objectClass: Texture
//   bytes: ^4096$
public class DescribedInAFile {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class State {
    int users = 1;
  }

  static final class Texture {
    final State state = new State();
    final long size = 4096;

    void grab() {
      state.users++;
    }

    void drop() {
      state.users--;
    }
  }

  static final class Sprite {
    Texture texture = new Texture();
  }

  interface Stage {
    void show(Object sprite, boolean visible);
  }

  static final class Screen implements Stage {
    @Override
    public void show(Object sprite, boolean visible) {
      if (!visible && !FIXED) {
        return; // suspect
      }
      ((Sprite) sprite).texture.drop();
    }
  }

  public static void main(String[] args) {
    Stage stage = new Screen();
    for (int i = 0; i < 10; i++) {
      stage.show(new Sprite(), i != 3);
    }
  }
}
