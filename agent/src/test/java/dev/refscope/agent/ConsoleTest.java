package dev.refscope.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.finding.Kind;
import dev.refscope.report.Samples;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class ConsoleTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Console console = new Console(out);

  @Test
  void printsAFindingOnceHoweverManyObjectsItHits() {
    console.show(Samples.leak().build());
    console.show(Samples.leak().objects(90).build());
    assertThat(out.toString()).containsOnlyOnce("7f3a9c1e").startsWith("refscope: leak: 3 x");
  }

  @Test
  void printsAWarningAgainOnceItIsCertain() {
    console.show(Samples.cycle().warning().build());
    console.show(Samples.cycle().build());
    assertThat(out.toString()).containsSubsequence("warning: retain cycle", "leaked retain cycle");
  }

  @Test
  void staysShortUnderThousandsOfFindings() {
    Samples.many(5000).forEach(console::show);
    assertThat(out.toString().lines()).hasSizeLessThan(300);
    assertThat(out.toString()).containsOnlyOnce("further findings are not printed");
  }

  @Test
  void neverLetsWarningsCrowdOutACertainFinding() {
    for (int i = 0; i < 500; i++) {
      console.show(Samples.leak().kind(Kind.GROWTH).fingerprint("w" + i).build());
    }
    console.show(Samples.cycle().build());
    assertThat(out.toString()).contains(".onDone");
  }
}
