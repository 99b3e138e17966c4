package dev.refscope.it.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Event;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Program;
import java.util.List;

class DemoIT {
  private static final Program DEMO =
      new Program("demo.Demo", List.of(Build.root().resolve("demo-app/target/demo-app.jar")));

  @OnEachJdk
  void eachBugIsOneFindingThatNamesItsMethod(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent("jfr=demo.jfr");
    String console = jvm.run(DEMO, "buggy").succeeded().output();
    List<Event> findings = Events.read(jvm.folder().resolve("demo.jfr")).findings();
    assertThat(findings)
        .as(console)
        .map(finding -> finding.kind() + " " + finding.text("suspect").replaceAll("\\(.*", ""))
        .containsExactlyInAnyOrder(
            "Leak demo.UploadHandler.upload",
            "OverRelease demo.HealthHandler.channelRead0",
            "RetainCycle demo.Download.start",
            "RetainCycle demo.Session.newViewport",
            "PoolMisuse demo.Prefetcher.render");
    findings.forEach(finding -> assertThat(console).contains(finding.text("fingerprint")));
  }

  @OnEachJdk
  void theFixedTwinsGiveNoFinding(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent().recorded();
    String console = jvm.run(DEMO, "fixed").succeeded().output();
    assertThat(jvm.events().findings()).as(console).isEmpty();
    assertThat(jvm.events().tracked()).isPositive();
  }
}
