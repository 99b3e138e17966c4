// A closed pointer is set again, and that second count is the one lost.
// expect: Leak
//   objectClass: Cursor
import dev.refscope.RefBase;
import dev.refscope.Sp;

public class PointerRefilled {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Cursor extends RefBase {}

  static void reopen() {
    Sp<Cursor> cursor = Sp.of(new Cursor());
    cursor.close();
    cursor.set(new Cursor()); // suspect
    if (FIXED) {
      cursor.close();
    }
  }

  public static void main(String[] args) {
    reopen();
  }
}
