package dev.refscope.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportHtmlTest {
  private static void assertReadable(Fields page) {
    assertThat(page.number("overflow")).as("pixels of sideways scrolling").isZero();
    assertThat(page.number("clippedLabels")).isZero();
    assertThat(page.number("worstContrastPercent")).isGreaterThanOrEqualTo(450);
    assertThat(page.number("foreignElements")).isZero();
    assertThat(page.number("requests")).isZero();
  }

  @ParameterizedTest
  @CsvSource({"1200, false", "360, true"})
  void showsEveryPartAndKeepsMarkupAsText(int width, boolean dark) throws Exception {
    Report report =
        Samples.fleet(
            Samples.cycle().objects(40).build(),
            Samples.hostile().build(),
            Samples.leak().kind(Kind.GROWTH).fingerprint("00c0ffee").build());

    Fields page = Browser.inspect("parts", report, width, dark);

    assertReadable(page);
    assertThat(page.flag("dark")).isEqualTo(dark);
    assertThat(page.texts("edges")).startsWith(".onDone", "captures this");
    assertThat(page.texts("suspectSteps"))
        .hasSize(3)
        .contains("Upload.read(Upload.java:31)", Words.printable(Samples.HOSTILE));
    assertThat(page.number("lines")).isEqualTo(3);
    assertThat(page.text("text")).contains("in 2 of 3 JVMs", "pools by thread", "io-1");
  }

  @Test
  void staysReadableWithAHugeCycleAndAThousandFindings() throws Exception {
    List<Finding> findings = new ArrayList<>(Samples.many(999));
    findings.add(Samples.ring(50_000).objects(50_000).build());

    Fields page =
        Browser.inspect("large", Samples.report(findings.toArray(Finding[]::new)), 1200, false);

    assertReadable(page);
    assertThat(page.number("findings")).isEqualTo(1000);
    assertThat(page.number("unfolded")).isOne();
    assertThat(page.number("height")).isLessThan(1000 * 100);
    assertThat(page.texts("edges")).hasSize(8);
    assertThat(page.text("text")).contains("Cycle of 50,000 objects", "49,992 more links");
  }
}
