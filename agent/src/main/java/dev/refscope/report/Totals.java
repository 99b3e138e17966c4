package dev.refscope.report;

import dev.refscope.finding.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The closing sentences of a run or a report. A clean run links no lambda and no formatter here,
 * since those would add to the time of every short program.
 */
public final class Totals {
  private Totals() {}

  /** The totals, then a line for each suppression that matched nothing. */
  public static List<String> lines(Report report) {
    List<String> lines = new ArrayList<>(List.of(findings(report) + "; " + tracking(report)));
    for (String entry : report.unusedSuppressions()) {
      lines.add(Words.printable("suppression matched nothing: " + entry));
    }
    return lines;
  }

  /** Such as "2 leaks (40 objects), 1 growth warning (9 objects)". Names only the kinds found. */
  static String findings(Report report) {
    return (report.entries().isEmpty() ? "no findings" : byKind(report.findings()))
        + (report.suppressed() == 0
            ? ""
            : ", " + Words.number(report.suppressed()) + " suppressed");
  }

  private static String byKind(List<Finding> findings) {
    return findings.stream()
        .sorted(Comparator.comparing((Finding f) -> !f.certain()).thenComparing(Finding::kind))
        .collect(Collectors.groupingBy(Totals::noun, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> total(group.getKey(), group.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static String noun(Finding finding) {
    return Words.kind(finding) + (finding.certain() ? "" : " warning");
  }

  private static String total(String noun, List<Finding> group) {
    long objects = group.stream().mapToLong(Finding::objects).sum();
    return Words.count(group.size(), noun) + " (" + Words.count(objects, "object") + ")";
  }

  /** Such as "1,200 objects tracked, 3 live". */
  static String tracking(Report report) {
    long tracked = 0;
    long live = 0;
    long bytes = 0;
    long dropped = 0;
    for (Report.Run run : report.runs()) {
      tracked += run.statistics().tracked();
      live += run.statistics().live();
      bytes += run.statistics().liveBytes();
      dropped += run.statistics().dropped();
    }
    if (tracked == 0) {
      return "nothing was tracked: no object of a class that Refscope knows to be counted was seen";
    }
    int jvms = report.runs().size();
    return Words.count(tracked, "object")
        + " tracked"
        + (jvms > 1 ? " in " + Words.count(jvms, "JVM") : "")
        + ", "
        + Words.number(live)
        + " live"
        + (bytes > 0 ? " (" + Words.bytes(bytes) + ")" : "")
        + (dropped > 0 ? ", " + Words.number(dropped) + " given up to spare memory" : "");
  }
}
