package dev.refscope.it.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Turning the check on for a suite that has leaks. */
class AdoptionIT {
  private final Suites suites = Suites.on(Jdk.current());

  @Test
  void automaticRegistrationChecksAllButWhatOptsOut() throws IOException {
    Results results = suites.automatic().run("Old");
    assertThat(results.failures()).containsOnlyKeys("Old.leaksAPage", "Old.leaksABuffer");
    assertThat(results.summary()).contains("3 tests checked", "failed: Old > leaksAPage()");

    String fingerprint =
        Pattern.compile("\\[(\\p{XDigit}{8})]")
            .matcher(results.failures().get("Old.leaksAPage"))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    Outcome report = suites.jvm().runTool("report", results.output("recording-").toString());
    assertThat(report.out()).contains(fingerprint, "Shared.serveAndLeak");

    Suites again = suppressing(Suites.on(Jdk.current()), "fingerprint " + fingerprint);
    assertThat(again.run("Old").failures()).containsOnlyKeys("Old.leaksABuffer");
  }

  @Test
  void anAnnotationOnAMethodChecksThatMethod() {
    Results results = suites.run("Mixed");
    assertThat(results.failures()).containsOnlyKeys("Mixed.byDefault", "Mixed.failing");
    assertThat(results.summary()).contains("reported: Mixed > reporting()");
  }

  @Test
  void reportOnlyFailsNothingButWhatInsists() {
    Results results = suites.with("refscope.mode", " Report ").run("Mixed", "Late");
    assertThat(results.failures()).containsOnlyKeys("Mixed.failing");
    assertThat(results.summary()).contains("reported: Mixed > byDefault()", "reported: Late");
    assertThat(results.outcome().err())
        .contains("report only: Mixed > byDefault(): leak: 1 x Page");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# known\nsuspect Shared.serveAndLeak\nclass workload.Page\nclass Gone\n",
        "\uFEFF# known\r\n\tsuspect  Shared.serveAndLeak \r\n class workload.Page # old\r\n"
            + "class Gone\r\n\r\n  \r\n",
        "\uFEFFclass workload.Page\r\n\r\nsuspect Shared.serveAndLeak\r\nclass Gone"
      })
  void aSuppressionFileActsAlikeHoweverItWasSaved(String text) throws IOException {
    Results results = suppressing(suites, text).run("Old");
    assertThat(results.failures()).isEmpty();
    assertThat(results.passed()).isEqualTo(4);
    assertThat(results.summary().lines().filter(line -> line.contains("matched nothing")))
        .containsExactly("suppression matched nothing: known.txt:4: class Gone");
    assertThat(results.outcome().err()).doesNotContain("leak:").contains("known.txt:4: class Gone");
  }

  @Test
  void theAgentsOwnSuppressionsApplyToo() throws IOException {
    Files.writeString(suites.jvm().folder().resolve("known.txt"), "class workload.Page");
    suites.jvm().agent("suppress=known.txt");
    assertThat(suites.automatic().run("Old").failures()).containsOnlyKeys("Old.leaksABuffer");
  }

  @Test
  void aSenselessLineIsReportedWithItsNumber() throws IOException {
    Results results = suppressing(suites, "\uFEFF# known\r\n\r\nclas Page\r\n").run("Old");
    assertThat(results.passed()).isZero();
    assertThat(results.failures().get("Old")).contains("known.txt:3: clas Page: expected");
  }

  private static Suites suppressing(Suites run, String text) throws IOException {
    Files.writeString(run.jvm().folder().resolve("known.txt"), text);
    return run.automatic().with("refscope.suppress", "known.txt");
  }
}
