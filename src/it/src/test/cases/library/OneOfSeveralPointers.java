// Of four pointers to one object in one method, the second is not closed.
// expect: Leak
//   objectClass: Mesh
import dev.refscope.RefBase;
import dev.refscope.Sp;

public class OneOfSeveralPointers {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Mesh extends RefBase {}

  static void draw() {
    Sp<Mesh> model = Sp.of(new Mesh());
    Sp<Mesh> shadow = model.copy(); // suspect
    Sp<Mesh> outline = model.copy();
    Sp<Mesh> reflection = Sp.of(model.get());
    model.close();
    reflection.close();
    if (FIXED) {
      shadow.close();
    }
    outline.close();
  }

  public static void main(String[] args) {
    draw();
  }
}
