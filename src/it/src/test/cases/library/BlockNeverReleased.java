// A block is lost with all that it captured: one finding.
// expect: Leak
//   objectClass: Block
import dev.refscope.Block;
import dev.refscope.RefBase;
import dev.refscope.RefObject;
import dev.refscope.Sp;
import dev.refscope.Wp;
import java.util.List;
import java.util.function.Supplier;

public class BlockNeverReleased {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Report extends RefObject {}

  static final class Printer extends RefBase {}

  static void print(Report report, Sp<Printer> printer, Wp<Printer> spare) { // suspect
    Block<Supplier<?>> job = Block.copy(() -> List.of(report, printer, spare));
    job.get().get();
    if (FIXED) {
      job.release();
    }
  }

  public static void main(String[] args) {
    Report report = new Report();
    try (Sp<Printer> printer = Sp.of(new Printer());
        Wp<Printer> spare = Wp.of(printer.get())) {
      print(report, printer, spare);
    }
    report.release();
  }
}
