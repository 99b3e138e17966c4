// An early return forgets a pointer. The pointer and its object are one finding.
// expect: Leak
//   objectClass: Shader
import dev.refscope.RefBase;
import dev.refscope.Sp;

public class StrongPointerDropped {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Shader extends RefBase {}

  static boolean compile(int number) {
    Sp<Shader> shader = Sp.of(new Shader()); // suspect
    if (number % 7 == 3) {
      if (FIXED) {
        shader.close();
      }
      return false;
    }
    shader.close();
    return true;
  }

  public static void main(String[] args) {
    for (int i = 0; i < 50; i++) {
      compile(i);
    }
  }
}
