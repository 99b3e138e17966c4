package dev.refscope.it.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Program;
import java.util.List;
import workload.ShortLives;

/** After an attach the ledger reads objects' headers, whose form depends on the JVM's flags. */
class ShortLivesIT {
  private final Tool tool = new Tool(Jdk.current());

  @OnEachJdk
  void everyBugAndNothingElseIsFoundAmongManyShortLives(Jdk jdk) {
    for (String flag :
        List.of("+UseG1GC", "+UseZGC", "+UseBiasedLocking", "+UseCompactObjectHeaders")) {
      Jvm jvm = Jvm.on(jdk).flags("-XX:+IgnoreUnrecognizedVMOptions", "-XX:" + flag);
      try (Fork busy = Service.ready(jvm.start(Program.of(ShortLives.class)))) {
        tool.expect(0, "attach", busy, "interval=200ms");
        busy.send("");
        busy.awaitOutput("done");

        assertThat(tool.expect(1, "scan", busy).out())
            .as(flag)
            .contains("1 leak (40 objects)", "1 over-release (4 objects)", "ShortLives.lose")
            .containsSubsequence("over-release", "ShortLives.finish", "ShortLives.cleanUp")
            .doesNotContain("older than the agent");
      }
    }
  }
}
