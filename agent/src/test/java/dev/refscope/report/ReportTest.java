package dev.refscope.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.finding.Moment;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void putsCertainFindingsFirstAndThenTheHeaviest() {
    Finding warning = Samples.leak().kind(Kind.GROWTH).objects(900).build();
    Finding light = Samples.leak().objects(1).build();
    Finding heavy = Samples.cycle().objects(50).build();
    assertThat(Samples.report(warning, light, heavy).findings())
        .containsExactly(heavy, light, warning);
  }

  @Test
  void survivesTheWayThroughJson() {
    Report report =
        Samples.fleet(Samples.hostile().build(), Samples.cycle().build())
            .without(finding -> false, () -> List.of("known:3: class Gone"));
    String json = ReportJson.write(report).pretty();
    assertThat(ReportJson.read(Fields.parse(json))).isEqualTo(report);
    assertThat(json).doesNotContain("\033", "\u009b", "\u202e");
  }

  /** Users keep recordings, so this text must always give this finding. */
  @Test
  void readsTheFirstFormatAndIgnoresFieldsOfLaterOnes() {
    String json =
        """
        {"kind": "RetainCycle", "fingerprint": "0badc0de", "certain": true, "later": [1],
         "objectClass": "com.acme.Download", "objects": 3, "bytes": 12288,
         "suspect": "com.acme.Upload.read(Upload.java:31)",
         "reason": "took a count that nothing released",
         "usually": "released at com.acme.Upload.done(Upload.java:40)",
         "fix": "release it on every path", "guess": false,
         "bornAt": "com.acme.Decoder.decode(Decoder.java:12)", "partialHistory": false,
         "history": [{"action": "a", "frame": "f", "thread": "t", "change": 1, "suspect": true}],
         "consequences": [{"objectClass": "com.acme.Chunk", "objects": 6}],
         "stack": ["com.acme.Upload.read(Upload.java:31)", "com.acme.Server.run(Server.java:77)"],
         "supersedes": ["00000001"],
         "cycle": {"startClass": "com.acme.Download", "members": 1, "links": [
           {"via": ".onDone", "target": "lambda at com.acme.Download.start(Download.java:25)",
            "times": 1},
           {"via": "captures this", "target": "com.acme.Download", "times": 1}]}}
        """;
    assertThat(FindingJson.read(Fields.parse(json)))
        .isEqualTo(
            Samples.cycle()
                .history(List.of(new Moment("a", "f", "t", 1, true)))
                .supersedes("00000001")
                .build());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FindingJson.read(Fields.parse(json.replace("RetainCycle", "Novel"))))
        .withMessageContaining("'Novel' needs a later release");
  }

  @Test
  void givesLightFindingsOneLineEach() {
    String text =
        new ReportText(false).render(Samples.fleet(Samples.many(1000).toArray(Finding[]::new)));
    assertThat(text).startsWith("leak: 2,000 x PooledByteBuf, 7.8 MiB  [000003e7]  in 2 of 3 JVMs");
    assertThat(text.lines())
        .hasSizeLessThan(1300)
        .filteredOn(l -> l.contains("leak: "))
        .hasSize(1000);
  }

  @Test
  void coloursOnlyWhenAsked() {
    Report report = Samples.fleet(Samples.hostile().build());
    String plain = new ReportText(false).render(report);
    String coloured = new ReportText(true).render(report);
    assertThat(plain).doesNotContain("\033").isNotEqualTo(coloured);
    assertThat(coloured.replaceAll("\033\\[[0-9;]+m", "")).isEqualTo(plain);
  }

  @Test
  void thinsALongTimelineWithoutLosingItsPeak() {
    Timeline timeline = new Timeline();
    for (int second = 0; second < 100_000; second++) {
      timeline.add(Instant.ofEpochSecond(second), Samples.statistics(second == 31_337 ? 99 : 1));
    }
    assertThat(timeline.samples()).hasSizeBetween(100, 200).anyMatch(s -> s.objects() == 99);
  }
}
