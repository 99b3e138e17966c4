package dev.refscope.it.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import suites.WithoutJUnit;

/** The agent is there when it is asked for, and else the test says why not. */
class LoadingIT {

  @Test
  void aSuiteThatDoesNotAskGetsNoAgent() {
    Results results = Suites.on(Jdk.current()).run("Old");
    assertThat(results.passed()).isEqualTo(4);
    assertThat(results.outcome().output()).doesNotContain("refscope");
    assertThat(results.folder().resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:-EnableDynamicAgentLoading", "-XX:+DisableAttachMechanism"})
  void aJvmThatForbidsLoadingFailsEachCheckedTest(String flag) {
    Suites suites = Suites.on(Jdk.current());
    suites.jvm().flags(flag);
    assertThat(suites.run("Mixed").failures())
        .containsOnlyKeys("Mixed.byDefault", "Mixed.failing", "Mixed.reporting")
        .allSatisfy((test, trace) -> assertThat(trace).contains("-javaagent:" + Build.agentJar()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          refscope.mode     | off         | refscope.mode is 'off'; expected fail or report
          refscope.options  | intervall=1 | Correct refscope.options
          refscope.suppress | missing.txt | there is no file
          """)
  void aBadParameterIsNamed(String parameter, String value, String message) {
    Results results = Suites.on(Jdk.current()).with(parameter, value).run("Mixed");
    assertThat(results.failures().get("Mixed.byDefault")).contains(message);
  }

  @OnEachJdk
  void theAssertionNeedsNoJUnit(Jdk jdk) {
    Program program = Suites.withExtension(Program.of(WithoutJUnit.class));
    assertThat(Jvm.on(jdk).run(program).succeeded().out()).startsWith("[leak: 1 x Page");
  }
}
