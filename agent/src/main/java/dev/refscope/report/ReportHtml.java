package dev.refscope.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.report.Report.PoolUse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A report as one page, with no script and nothing to fetch. */
public final class ReportHtml {
  private static final int MAX_ROWS = 30;

  /** With more findings than this, an overview serves better than the details of each. */
  private static final int ALL_UNFOLDED = 8;

  private final Html html = new Html();
  private final Report report;

  private ReportHtml(Report report) {
    this.report = report;
  }

  public static String render(Report report) {
    return resource("page.html")
        .replace("<!-- style -->", "<style>" + resource("page.css") + "</style>")
        .replace("<!-- report -->", new ReportHtml(report).body());
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(ReportHtml.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String body() {
    html.open("header").element("p.brand", "Refscope report");
    html.element("h1", Totals.findings(report)).element("p.quiet", Totals.tracking(report));
    html.open("nav");
    link("findings", "Findings", !report.entries().isEmpty());
    link("live", "Live objects", true);
    link("pools", "Pools", !report.pools().isEmpty());
    html.close().close();
    findings();
    html.element("h2", "Live objects", "id", "live");
    LiveChart.draw(html, report.runs());
    table(2, List.of("Born at", "Class", "Live", "Size"), report.census(), ReportHtml::cells);
    if (!report.pools().isEmpty()) {
      html.element("h2", "Autorelease pools by thread", "id", "pools");
      html.element("p.quiet", "Pools briefer than the recording's threshold are left out.");
      List<String> header = List.of("Thread", "Pools", "Drained", "High water", "Depth", "Longest");
      table(1, header, report.pools(), ReportHtml::cells);
    }
    if (!report.unusedSuppressions().isEmpty()) {
      html.element("h2", "Suppressions that matched nothing").open("ul");
      report.unusedSuppressions().forEach(entry -> html.element("li.code", entry));
      html.close();
    }
    return html.toString();
  }

  private void link(String id, String label, boolean present) {
    html.element("a", present ? label : "", "href", "#" + id);
  }

  private void findings() {
    List<Report.Entry> entries = report.entries();
    if (entries.isEmpty()) {
      return;
    }
    html.element("h2", "Findings, heaviest first", "id", "findings");
    long mostBytes = report.findings().stream().mapToLong(Finding::bytes).max().orElse(0);
    long mostObjects = report.findings().stream().mapToLong(Finding::objects).max().orElse(0);
    int unfolded = entries.size() <= ALL_UNFOLDED ? entries.size() : 1;
    for (Report.Entry entry : entries) {
      Finding finding = entry.finding();
      double weight =
          mostBytes > 0
              ? (double) finding.bytes() / mostBytes
              : (double) finding.objects() / Math.max(1, mostObjects);
      new FindingHtml(html, finding).write(report.spread(entry), weight, unfolded-- > 0);
    }
  }

  private <T> void table(
      int textColumns, List<String> header, List<T> items, Function<T, List<String>> cells) {
    if (!items.isEmpty()) {
      html.table(textColumns, header, items.stream().limit(MAX_ROWS).map(cells).toList());
    }
    if (items.size() > MAX_ROWS) {
      html.element("p.quiet", FindingText.gap(items.size() - MAX_ROWS, "row"));
    }
  }

  private static List<String> cells(CensusRow row) {
    return List.of(
        Words.brief(row.bornAt()),
        Words.brief(row.objectClass()),
        Words.number(row.objects()),
        row.bytes() > 0 ? Words.bytes(row.bytes()) : "");
  }

  private static List<String> cells(PoolUse use) {
    return List.of(
        use.thread(),
        Words.number(use.pools()),
        Words.number(use.objects()),
        Words.number(use.highWater()),
        Words.number(use.depth()),
        Words.time(use.longest()));
  }
}
