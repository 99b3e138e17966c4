// The count that a pointer hands out is never released.
// expect: Leak
//   objectClass: Image
import dev.refscope.RefObject;
import dev.refscope.Sp;

public class HandedOutAndForgotten {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Image extends RefObject {}

  static void export(Sp<Image> image) { // suspect
    Image exported = image.handOut();
    if (FIXED) {
      exported.release();
    }
  }

  public static void main(String[] args) {
    try (Sp<Image> image = Sp.adopt(new Image())) {
      export(image);
    }
  }
}
