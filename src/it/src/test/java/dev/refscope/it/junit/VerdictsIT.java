package dev.refscope.it.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.OnEachJdk;
import java.util.Map;
import java.util.stream.Stream;

/** The right test fails, and no other. */
class VerdictsIT {
  private static final String[] SUITES = {"Guilty", "Innocent", "Late", "Shapes", "Asserting"};
  private static final String[] FAILING = {
    "Guilty.leaks",
    "Guilty.leaksABuffer",
    "Guilty.leaksACycle",
    "Guilty.swallowsAnOverRelease",
    "Guilty.autoreleasesWithoutAPool",
    "Guilty.endsAThreadWithAPoolOpen",
    "Guilty.leaksOnTheSharedLoop",
    "Guilty.leaksOnTheSharedLoopAfterItsEnd",
    "Guilty.leaksUnderATimeout",
    "Guilty.leavesAField",
    "Guilty.leavesAList",
    "Guilty.leavesAChannelUnread",
    "Guilty.failsAndLeaks",
    "Late",
    "Shapes.parameterized.2",
    "Shapes.parameterized.4",
    "Shapes.repeated.2",
    "Shapes.dynamic.1.2",
    "Shapes.leavesAPoolOpen",
    "Shapes.Inner.leavesAnOuterField",
    "Shapes.Initializer.neverReleasesIt",
    "Shapes.PerClass.leaks",
    "Shapes.ForgottenFixture"
  };

  @OnEachJdk
  void withAnAgentThatLoadsItself(Jdk jdk) {
    expectVerdicts(Suites.on(jdk).run(SUITES));
  }

  @OnEachJdk
  void withAnAgentFromTheStartOnJUnit6(Jdk jdk) {
    Suites suites = Suites.on(jdk).junit(Suites.JUNIT_6);
    suites.jvm().agent("interval=100ms").flags("-XX:+DisableAttachMechanism");
    expectVerdicts(suites.run(SUITES));
  }

  private static void expectVerdicts(Results results) {
    Map<String, String> failures = results.failures();
    assertThat(failures).containsOnlyKeys(FAILING);
    assertThat(results.passed()).isEqualTo(28);
    assertThat(Stream.of(FAILING).filter(test -> !test.equals("Late")))
        .allSatisfy(test -> assertThat(results.suspectOf(test)).as(test).endsWith("// suspect"));
    assertThat(failures.get("Guilty.leaksACycle")).contains("leaked retain cycle: 1 x");
    assertThat(failures.get("Guilty.swallowsAnOverRelease")).contains("over-release: 1 x");
    assertThat(failures.get("Guilty.autoreleasesWithoutAPool")).contains("pool misuse: 1 x");
    assertThat(failures.get("Guilty.leavesAField")).contains("a field of the test instance");
    assertThat(failures.get("Shapes.parameterized.4")).contains("leak: 1 x Page");
    assertThat(failures.get("Guilty.failsAndLeaks"))
        .startsWith("org.opentest4j.AssertionFailedError: its own failure")
        .contains("Suppressed: dev.refscope.junit.LeakError: leak: 1 x Page");
    assertThat(failures.get("Late"))
        .contains("Late > a1KeepsAPage()", "Late > b1LeavesATask()", "over-release", "leak:")
        .doesNotContain("Late > a2", "Late > b2");
  }

  @OnEachJdk
  void onSharedThreadsInParallel(Jdk jdk) {
    Map<String, String> failures = Suites.on(jdk).parallel(16).run("Crowded").failures();
    assertThat(failures)
        .containsOnlyKeys(
            "Crowded",
            "Crowded.inItsLambda",
            "Crowded.inItsAnonymousClass",
            "Crowded.dropsAReply",
            "Crowded.underATimeout.2",
            "Crowded.onItsOwnThread");
    assertThat(failures.get("Crowded"))
        .contains("leak: 1 x", "Shared.serveAndLeak", "> withoutATrace()", "> innocent()");
  }

  @OnEachJdk
  void besideATestThatIsNotChecked(Jdk jdk) {
    Results results = Suites.on(jdk).parallel(4).run("Bystander");
    assertThat(results.failures()).isEmpty();
    assertThat(results.passed()).isEqualTo(2);
    assertThat(results.summary()).contains("1 test checked", "1 leak (2 objects)");
  }
}
