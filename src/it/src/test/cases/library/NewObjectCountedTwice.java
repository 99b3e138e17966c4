// A new RefObject already has a count, so its pointer must adopt it.
// expect: Leak
//   objectClass: Font
import dev.refscope.RefObject;
import dev.refscope.Sp;

public class NewObjectCountedTwice {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Font extends RefObject {}

  static Sp<Font> load() {
    if (FIXED) {
      return Sp.adopt(new Font());
    }
    return Sp.of(new Font()); // suspect
  }

  public static void main(String[] args) {
    for (int i = 0; i < 5; i++) {
      load().close();
    }
  }
}
