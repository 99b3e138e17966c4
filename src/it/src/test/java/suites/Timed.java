package suites;

import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import workload.Page;

/** Suites that print how long they took, from their first test to their last. */
abstract class Timed {
  static final int MANY = 2000;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static long start;
  private static long startCpu;

  @BeforeAll
  static void start() {
    Shared.serve();
    startCpu = THREADS.getCurrentThreadCpuTime();
    start = System.nanoTime();
  }

  @AfterAll
  static void stop() {
    long micros = TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - start);
    long cpu = TimeUnit.NANOSECONDS.toMicros(THREADS.getCurrentThreadCpuTime() - startCpu);
    System.out.println("took " + micros + ", on this thread's CPU " + cpu);
  }

  static class Unchecked extends Timed {
    @RepeatedTest(MANY)
    void test() {
      Shared.serve();
    }
  }

  @LeakCheck
  static class Clean extends Unchecked {}

  @LeakCheck
  static class TouchesAFixture extends Timed {
    private static final ByteBuf FIXTURE = Shared.buffer();

    @RepeatedTest(MANY)
    void test() {
      FIXTURE.retainedSlice().release();
    }
  }

  @LeakCheck
  static class AddsToAFixture extends Timed {
    private static final List<Page> FIXTURE = new ArrayList<>();

    @RepeatedTest(MANY)
    void test() {
      FIXTURE.add(new Page(8));
    }
  }

  @LeakCheck
  static class AddsToAHiddenCache extends Timed {
    @RepeatedTest(MANY)
    void test() {
      Shared.cache();
    }
  }

  @LeakCheck
  static class Leaks extends Timed {
    @RepeatedTest(20)
    void test() {
      Shared.serveAndLeak();
    }
  }

  @LeakCheck
  static class LeavesAField extends Timed {
    private Page field;

    @RepeatedTest(3)
    void test() {
      field = new Page(8);
    }
  }
}
