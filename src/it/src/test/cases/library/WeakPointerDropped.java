// A weak pointer is never closed, although its object is destroyed in good order.
// expect: Leak
//   objectClass: Surface
import dev.refscope.RefBase;
import dev.refscope.Sp;
import dev.refscope.Wp;

public class WeakPointerDropped {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Surface extends RefBase {}

  static void observe(Surface surface) {
    Wp<Surface> weak = Wp.of(surface); // suspect
    weak.promote().close();
    if (FIXED) {
      weak.close();
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      try (Sp<Surface> surface = Sp.of(new Surface())) {
        observe(surface.get());
      }
    }
  }
}
