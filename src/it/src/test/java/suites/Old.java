package suites;

import dev.refscope.junit.LeakCheck;
import org.junit.jupiter.api.Test;
import workload.Page;

/** A suite that only automatic registration checks. */
class Old {
  @Test
  void clean() {
    new Page(8).release();
  }

  @Test
  void leaksAPage() {
    new Page(8).size(); // suspect
  }

  @Test
  void leaksABuffer() {
    Shared.serveAndLeak();
  }

  @Test
  @LeakCheck(LeakCheck.Mode.OFF)
  void optedOut() {
    new Page(8).size();
  }
}
