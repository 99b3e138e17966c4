package suites;

import dev.refscope.junit.LeakCheck;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A test that is not checked leaks while the only one that is runs. */
class Bystander {
  private static final CyclicBarrier BOTH = new CyclicBarrier(2);

  @BeforeEach
  @AfterEach
  void meet() throws Exception {
    BOTH.await(2, TimeUnit.MINUTES);
  }

  @Test
  @LeakCheck
  void checked() {
    Shared.serve();
  }

  @Test
  void unchecked() throws InterruptedException {
    Shared.serveAndLeak();
    Shared.LOOP.submit(Shared::serveAndLeak).sync();
  }
}
