package suites;

import dev.refscope.junit.Leaks;
import workload.Page;

/** Uses the assertion on a class path that has no JUnit. */
public final class WithoutJUnit {
  private WithoutJUnit() {}

  public static void main(String[] arguments) {
    Leaks.assertNone(() -> new Page(8).release());
    System.out.println(Leaks.find(() -> new Page(8).size()));
  }
}
