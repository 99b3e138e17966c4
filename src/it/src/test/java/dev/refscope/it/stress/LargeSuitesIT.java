package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.junit.Results;
import dev.refscope.it.junit.Suites;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The JUnit extension on many tests. It prints their times, and asserts only what is counted. */
class LargeSuitesIT {

  @Test
  void ofFiftyTestsInParallelOnlyTheOneThatLeaksFails() {
    Random random = new Random(50);
    List<Jdk> jdks = Jdk.all();
    long runs = Scale.of("parallelRuns", jdks.size(), 100);
    for (int run = 0; run < runs; run++) {
      int leaker = 1 + random.nextInt(50);
      Results results =
          Suites.on(jdks.get(run % jdks.size()))
              .junit(random.nextBoolean() ? Suites.JUNIT_5 : Suites.JUNIT_6)
              .parallel(50)
              .with("leaker", leaker)
              .run("Fifty");
      assertThat(results.failures()).as("run " + run).containsOnlyKeys("Fifty.test." + leaker);
      assertThat(results.passed()).isEqualTo(49);
    }
    System.out.println("only the test that leaked failed, in " + runs + " runs of " + runs);
  }

  @OnEachJdk
  void testsThatLeaveNothingCostNoCollection(Jdk jdk) {
    Suites suites = Suites.on(jdk);
    suites.jvm().flags("-Xlog:gc");
    Results results = suites.run("Timed$Clean");
    assertThat(results.passed()).isEqualTo(2000);
    assertThat(collections(results, 2000)).isZero();
    assertThat(results.outcome().out()).contains("[gc]").doesNotContain("System.gc()");
  }

  @Test
  void longLivedFixturesCostFewCollections() {
    Results results =
        Suites.on(Jdk.current())
            .run("Timed$TouchesAFixture", "Timed$AddsToAFixture", "Timed$AddsToAHiddenCache");
    assertThat(results.failures()).isEmpty();
    assertThat(collections(results, 6000)).isLessThan(20);
  }

  /** Each suite has a new JVM, so the times include warming up. */
  @OnEachJdk
  @EnabledIfSystemProperty(named = "stress", matches = "true")
  void costs(Jdk jdk) {
    for (String suite :
        List.of(
            "Unchecked",
            "Clean",
            "TouchesAFixture",
            "AddsToAFixture",
            "AddsToAHiddenCache",
            "Leaks",
            "LeavesAField")) {
      for (long round = Scale.of("rounds", 1, 3); round > 0; round--) {
        Results results = Suites.on(jdk).run("Timed$" + suite);
        int tests = results.passed() + results.failures().size();
        assertThat(results.failures()).hasSize(suite.startsWith("Lea") ? tests : 0);
        String out = results.outcome().out();
        System.out.printf(
            "%s, %d x %s: %d microseconds a test, %d of them on its thread's CPU%n",
            jdk,
            tests,
            suite,
            number(out, "took (\\d+)") / tests,
            number(out, "CPU (\\d+)") / tests);
      }
    }
  }

  private static long collections(Results results, int tests) {
    return number(results.summary().replace(",", ""), tests + " tests checked with (\\d+)");
  }

  private static long number(String text, String regex) {
    Matcher number = Pattern.compile(regex).matcher(text);
    assertThat(number.find()).as(text).isTrue();
    return Long.parseLong(number.group(1));
  }
}
