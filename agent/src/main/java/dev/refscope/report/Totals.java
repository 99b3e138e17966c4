package dev.refscope.report;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Statistics;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The closing sentences of a run or a report. */
public final class Totals {
  private Totals() {}

  /** The totals, then a line for each suppression that matched nothing. */
  public static List<String> lines(Report report) {
    return Stream.concat(
            Stream.of(findings(report) + "; " + tracking(report)),
            report.unusedSuppressions().stream().map(e -> "suppression matched nothing: " + e))
        .map(Words::printable)
        .toList();
  }

  /** Such as "2 leaks (40 objects), 1 growth warning (9 objects)". Names only the kinds found. */
  static String findings(Report report) {
    String found =
        report.findings().stream()
            .sorted(Comparator.comparing((Finding f) -> !f.certain()).thenComparing(Finding::kind))
            .collect(Collectors.groupingBy(Totals::noun, LinkedHashMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(group -> total(group.getKey(), group.getValue()))
            .collect(Collectors.joining(", "));
    return (found.isEmpty() ? "no findings" : found)
        + (report.suppressed() == 0
            ? ""
            : ", " + Words.number(report.suppressed()) + " suppressed");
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
    long tracked = report.total(Statistics::tracked);
    if (tracked == 0) {
      return "nothing was tracked: no object of a class that Refscope knows to be counted was seen";
    }
    long bytes = report.total(Statistics::liveBytes);
    long dropped = report.total(Statistics::dropped);
    int jvms = report.runs().size();
    return Words.count(tracked, "object")
        + " tracked"
        + (jvms > 1 ? " in " + Words.count(jvms, "JVM") : "")
        + ", "
        + Words.number(report.total(Statistics::live))
        + " live"
        + (bytes > 0 ? " (" + Words.bytes(bytes) + ")" : "")
        + (dropped > 0 ? ", " + Words.number(dropped) + " given up to spare memory" : "");
  }
}
