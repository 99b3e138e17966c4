// A freed texture is retained and released for each later frame. That is one bug.
// expect: UseAfterRelease
import dev.refscope.RefCounted;

public class RevivedAgainAndAgain {
  @RefCounted
  static final class Texture {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        System.out.println("freed");
      }
    }
  }

  static void draw(Texture texture) {
    texture.retain();
    texture.release();
  }

  public static void main(String[] args) { // suspect
    Texture texture = new Texture();
    if (!Boolean.getBoolean("fixed")) {
      texture.release();
    }
    for (int frame = 0; frame < 3; frame++) {
      draw(texture);
    }
    if (Boolean.getBoolean("fixed")) {
      texture.release();
    }
  }
}
