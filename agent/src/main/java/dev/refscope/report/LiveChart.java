package dev.refscope.report;

import dev.refscope.report.Report.Run;
import dev.refscope.report.Timeline.Sample;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Draws live objects over time, one line for each JVM from its own first sample. The labels are
 * HTML, so that they keep their size when the plot stretches.
 */
final class LiveChart {
  private static final int MAX_LINES = 6;
  private static final int SIZE = 1000;

  private LiveChart() {}

  static void draw(Html html, List<Run> all) {
    List<Run> runs =
        all.stream()
            .filter(run -> run.live().size() > 1 && peak(run) > 0)
            .sorted(Comparator.comparingLong(LiveChart::peak).reversed())
            .limit(MAX_LINES)
            .toList();
    if (runs.isEmpty()) {
      html.element("p.quiet", "Too few scans saw live objects for a chart.");
      return;
    }
    long top = peak(runs.get(0));
    long millis = Math.max(1, runs.stream().mapToLong(LiveChart::span).max().orElse(0));
    html.open("figure.chart");
    html.open("div.y").element("span", Words.number(top)).element("span", "0").close();
    html.open(
        "svg",
        "viewBox",
        "0 0 " + SIZE + " " + SIZE,
        "preserveAspectRatio",
        "none",
        "role",
        "img",
        "aria-label",
        "Live objects over time");
    for (int i = 0; i < runs.size(); i++) {
      html.open("polyline.run" + i, "points", points(runs.get(i), top, millis)).close();
    }
    html.close().open("div.x").element("span", "start");
    html.element("span", Words.time(Duration.ofMillis(millis))).close().open("figcaption");
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      Object start = run.live().get(0).time().truncatedTo(ChronoUnit.SECONDS);
      html.element("span.key.run" + i, "JVM " + run.name() + " from " + start);
    }
    int others = all.size() - runs.size();
    html.element("span", others > 0 ? FindingText.gap(others, "JVM") : "").close().close();
  }

  private static String points(Run run, long top, long millis) {
    return run.live().stream()
        .map(s -> elapsed(run, s) * SIZE / millis + "," + (SIZE - s.objects() * SIZE / top))
        .collect(Collectors.joining(" "));
  }

  private static long peak(Run run) {
    return run.live().stream().mapToLong(Sample::objects).max().orElse(0);
  }

  private static long span(Run run) {
    return elapsed(run, run.live().get(run.live().size() - 1));
  }

  private static long elapsed(Run run, Sample sample) {
    return Duration.between(run.live().get(0).time(), sample.time()).toMillis();
  }
}
