package dev.refscope.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.finding.Cycle;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.finding.Moment;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingTextTest {
  private static String text(Finding finding) {
    return FindingText.headline(finding)
        + "\n"
        + String.join("\n", FindingText.SHORT.details(finding))
        + "\n";
  }

  @Test
  void showsACycleThenTheLineToFix() {
    assertThat(text(Samples.cycle().build()))
        .isEqualTo(
            """
            leaked retain cycle: 3 x Download, 12 KiB  [0badc0de]
              Download
                .onDone -> lambda at Download.start(Download.java:25)
                  captures this -> the same Download
              suspect  com.acme.Upload.read(Upload.java:31) took a count that nothing released
              usually  released at Upload.done(Upload.java:40)
              fix      release it on every path
              history    +1 created at Decoder.decode(Decoder.java:12)  [io-1]
                       > +1 retained at Upload.read(Upload.java:31)
                         -1 released at Store.put(Store.java:8)  [worker-2]
              also lost 6 x Chunk
            """);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 500, 996, 999})
  void trimsALongHistoryAroundTheSuspect(int suspect) {
    List<Moment> history =
        IntStream.range(0, 1000)
            .mapToObj(i -> new Moment("step " + i + ".", "", "", 0, i == suspect))
            .toList();
    Finding finding = Samples.leak().history(history).build();
    assertThat(FindingText.SHORT.history(finding)).hasSizeLessThanOrEqualTo(10);
    assertThat(text(finding)).contains("step 0.", ">    step " + suspect + ".", "step 999.");
    assertThat(FindingText.FULL.history(finding)).hasSize(1000);
  }

  @Test
  void keepsAHugeCycleShort() {
    assertThat(text(Samples.ring(50_000).build()))
        .contains("Node (50,000 objects in the cycle)", "... 49,992 more links", "the same Node")
        .hasLineCount(18);
    Finding uniform =
        Samples.leak().loop(50_000, List.of(new Cycle.Link(".next", "a.Node", 50_000))).build();
    assertThat(text(uniform)).contains(".next -> Node, 50,000 times, back to the first");
  }

  @Test
  void writesControlCharactersAsEscapes() {
    assertThat(text(Samples.hostile().build()))
        .doesNotContain("\033", "\u009b", "\u202e", "\nforged")
        .contains("\\u001b[2J");
  }

  @ParameterizedTest
  @CsvSource({
    "com.acme.A$B.run(A.java:1), A$B.run(A.java:1)",
    "from a.b.C to d.e.F, from C to F",
    "main.run(main.Kt:3), main.run(main.Kt:3)",
    "call buf.release(), call buf.release()"
  })
  void dropsOnlyPackages(String full, String brief) {
    assertThat(Words.brief(full)).isEqualTo(brief);
  }

  @Test
  void totalsNameOnlyTheKindsFound() {
    Finding use = Samples.leak().kind(Kind.USE_AFTER_RELEASE).objects(1).build();
    Finding cycle = Samples.cycle().build();
    Report report =
        Samples.report(
            Samples.leak().kind(Kind.GROWTH).build(),
            use,
            use,
            Samples.leak().build(),
            cycle,
            cycle);
    assertThat(Totals.findings(report.without(cycle::equals, List::of)))
        .isEqualTo(
            "1 leak (3 objects), 2 uses after release (2 objects), 1 growth warning (3 objects),"
                + " 2 suppressed");
    assertThat(Totals.findings(Samples.report())).isEqualTo("no findings");
  }
}
