package dev.refscope.report;

import dev.refscope.finding.Finding;
import java.util.ArrayList;
import java.util.List;

/** A report for a terminal. */
public final class ReportText {
  private static final int IN_FULL = 25;
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String YELLOW = "1;33";

  private final boolean colour;

  public ReportText(boolean colour) {
    this.colour = colour;
  }

  public String render(Report report) {
    List<String> lines = new ArrayList<>();
    List<Report.Entry> entries = report.entries();
    int inFull = Math.min(IN_FULL, entries.size());
    for (Report.Entry entry : entries.subList(0, inFull)) {
      lines.addAll(finding(entry.finding(), report.spread(entry)));
    }
    if (entries.size() > inFull) {
      lines.add("Lighter findings, in brief; the formats html and json have their details:");
      for (Report.Entry entry : entries.subList(inFull, entries.size())) {
        lines.add("  " + joined(FindingText.oneLine(entry.finding()), report.spread(entry)));
      }
      lines.add("");
    }
    lines.addAll(Totals.lines(report));
    return String.join(System.lineSeparator(), lines) + System.lineSeparator();
  }

  /** One finding in full, and an empty line. */
  public List<String> finding(Finding finding, String remark) {
    List<String> lines = new ArrayList<>();
    String headline = painted(finding.certain() ? RED : YELLOW, FindingText.headline(finding));
    lines.add(joined(headline, remark));
    for (String line : FindingText.LONG.details(finding)) {
      boolean blames = line.matches("  suspect .*|  (history)? +> .*");
      lines.add(blames ? painted(BOLD, line) : line);
    }
    lines.add("");
    return lines;
  }

  private static String joined(String text, String remark) {
    return remark.isEmpty() ? text : text + "  " + remark;
  }

  private String painted(String style, String text) {
    return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
  }
}
