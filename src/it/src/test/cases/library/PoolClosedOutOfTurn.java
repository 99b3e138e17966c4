// An inner pool is closed after the outer one has drained it.
// expect: PoolMisuse
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;

public class PoolClosedOutOfTurn {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Cell extends RefObject {}

  public static void main(String[] args) {
    AutoreleasePool sheet = AutoreleasePool.push();
    AutoreleasePool row = AutoreleasePool.push();
    new Cell().autorelease();
    if (!FIXED) {
      sheet.close();
    }
    row.close(); // suspect
    if (FIXED) {
      sheet.close();
    }
  }
}
