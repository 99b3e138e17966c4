// A block calls itself through a cell that it captures. The cure clears the cell.
// expect: RetainCycle
//   leaked: true
//   cycle: (?s)(?=.*ByRef)(?=.*again)
import dev.refscope.Block;
import dev.refscope.ByRef;
import java.util.function.IntConsumer;

public class RecursiveBlockInACell {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static void countDown() {
    try (ByRef<Block<IntConsumer>> again = ByRef.of(null)) {
      Block<IntConsumer> step = Block.copy(left -> retry(again, left)); // suspect
      again.set(step); // suspect
      step.get().accept(3);
      step.release();
      if (FIXED) {
        again.set(null);
      }
    }
  }

  static void retry(ByRef<Block<IntConsumer>> again, int left) {
    if (left > 0) {
      again.get().get().accept(left - 1);
    }
  }

  public static void main(String[] args) {
    countDown();
  }
}
