// A caller releases a result that is already in the pool.
// expect: OverRelease
//   objectClass: Path
//   history: outline
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;

public class AutoreleasedResultReleased {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Path extends RefObject {}

  static RefObject outline() {
    return new Path().autorelease();
  }

  static void fill() {
    outline();
  }

  static void stroke() {
    RefObject path = outline();
    if (!FIXED) {
      path.release(); // suspect
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      AutoreleasePool.run(AutoreleasedResultReleased::fill);
    }
    try {
      AutoreleasePool.run(AutoreleasedResultReleased::stroke);
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
  }
}
