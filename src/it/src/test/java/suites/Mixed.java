package suites;

import dev.refscope.junit.LeakCheck;
import dev.refscope.junit.LeakCheck.Mode;
import org.junit.jupiter.api.Test;
import workload.Page;

/** The same leak under each annotation, and under none. */
class Mixed {
  private static void leak() {
    new Page(8).size(); // suspect
  }

  @Test
  void unchecked() {
    leak();
  }

  @Test
  @LeakCheck
  void byDefault() {
    leak();
  }

  @Test
  @LeakCheck(Mode.FAIL)
  void failing() {
    leak();
  }

  @Test
  @LeakCheck(Mode.REPORT)
  void reporting() {
    leak();
  }
}
