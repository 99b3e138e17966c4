package dev.refscope.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import workload.OneLeak;

/** The agent under -javaagent: its options, its console and its own recording. */
class StartUpIT {
  private static final Program LEAKY = Program.of(OneLeak.class);

  static final class Idle {
    public static void main(String[] args) {}
  }

  /** Holds the lock of System.err to the end, as a deadlocked test runner would. */
  static final class HoldsSystemErr {
    public static void main(String[] args) {
      new OneLeak().run();
      synchronized (System.err) {
        System.exit(0);
      }
    }
  }

  @OnEachJdk
  void worksAloneUnderAnyNameAndLoadsNothingThatItDoesNotNeed(Jdk jdk) throws IOException {
    Jvm jvm = Jvm.on(jdk);
    Path copy = Files.copy(Build.agentJar(), jvm.folder().resolve("my agent #1 (100%).bin"));
    Outcome outcome =
        jvm.flags("-javaagent:" + copy.getFileName(), "-Xlog:class+load")
            .run(Program.of(Idle.class))
            .succeeded();

    assertThat(outcome.err()).contains("nothing was tracked");
    assertThat(outcome.out())
        .contains("dev.refscope.agent.Entry")
        .doesNotContain("refscope.jfr.Events ", "picocli.", "com.google.gson.", "LogManager ");
  }

  @ParameterizedTest
  @CsvSource({
    "intervall=1s, unknown option 'intervall': did you mean 'interval'?",
    "jfr=no/such.jfr, 'cannot write no/such.jfr: its folder does not exist'",
    "jfr=., not a regular file",
    "suppress=known.txt, known.txt:2: leak Page: expected"
  })
  void stopsOnABadOptionWithOneLine(String option, String message) throws IOException {
    Jvm jvm = Jvm.on(Jdk.current()).agent(option);
    Files.writeString(jvm.folder().resolve("known.txt"), "# known\nleak Page\n");
    Outcome outcome = jvm.run(LEAKY);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.output()).hasLineCount(1).startsWith("refscope: ").contains(message);
    assertThat(jvm.folder().toFile().list()).containsExactly("known.txt");
  }

  @Test
  void reportsOnceWhenGivenTwiceAndNeedsNoLockOfTheApplication() {
    Jvm jvm = Jvm.on(Jdk.current()).agent().agent();
    assertThat(jvm.run(Program.of(HoldsSystemErr.class)).succeeded().err())
        .contains("already running", "1 leak (10 objects)")
        .containsOnlyOnce("refscope: leak:");
  }

  @Test
  void leavesOutSuppressedFindingsAndListsUnusedEntries() throws IOException {
    Jvm jvm = Jvm.on(Jdk.current()).agent("suppress=known.txt").recorded();
    Files.writeString(jvm.folder().resolve("known.txt"), "suspect OneLeak.store\nclass Gone\n");

    assertThat(jvm.run(LEAKY).succeeded().err())
        .contains("no findings, 1 suppressed", "matched nothing: known.txt:2: class Gone")
        .doesNotContain("leak:");
    assertThat(jvm.events().findings()).isEmpty();
  }

  @OnEachJdk
  void bringsTheScanAtExitToItsOwnRecordingAndToTheJvms(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent("interval=1h,jfr=own.jfr").recorded();
    Outcome outcome = jvm.run(LEAKY).succeeded();

    assertThat(outcome.out()).isEqualToIgnoringNewLines("finished");
    for (Events events : List.of(jvm.events(), Events.read(jvm.folder().resolve("own.jfr")))) {
      assertThat(events.findings()).singleElement().returns(10L, leak -> leak.number("objects"));
      assertThat(events.tracked()).isEqualTo(101);
    }
    assertThat(jvm.folder().toFile().list()).containsOnly("own.jfr", "recording.jfr");
  }

  @OnEachJdk
  void itsOwnRecordingOutlivesAKilledJvm(Jdk jdk) throws InterruptedException {
    Jvm jvm = Jvm.on(jdk).agent("jfr=%p.jfr");
    Path file;
    try (Fork fork = jvm.start(LEAKY, "wait")) {
      fork.awaitOutput("^finished");
      file = jvm.folder().resolve(fork.pid() + ".jfr");
      assertThat(Jvm.on(jdk).runTool("scan", "" + fork.pid()).status()).isEqualTo(1);
      Instant deadline = Instant.now().plus(Fork.PATIENCE);
      while (!Files.exists(file) || Events.read(file).findings().isEmpty()) {
        assertThat(Instant.now()).isBefore(deadline);
        Thread.sleep(50);
      }
    }
    assertThat(Jvm.on(jdk).runTool("report", "" + file).out()).contains("OneLeak.store");
  }
}
