// An autoreleased object is kept past its pool, and retained when it is already destroyed.
// expect: UseAfterRelease
//   objectClass: Glyph
//   history: released by its pool at \S*lookUp
import dev.refscope.AutoreleasePool;
import dev.refscope.RefBase;
import dev.refscope.Sp;

public class RetainedAfterTheDrain {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Glyph extends RefBase {}

  static Glyph lookUp() {
    return Sp.of(new Glyph()).autorelease();
  }

  public static void main(String[] args) {
    AutoreleasePool pool = AutoreleasePool.push();
    Glyph glyph = lookUp();
    if (!FIXED) {
      pool.close(); // suspect
    }
    try {
      Sp.of(glyph).close();
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
    if (FIXED) {
      pool.close();
    }
  }
}
