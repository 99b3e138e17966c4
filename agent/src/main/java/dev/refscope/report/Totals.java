package dev.refscope.report;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Statistics;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The closing sentences of a run or a report. */
public final class Totals {
  private Totals() {}

  /** Such as "2 leaks (40 objects), 1 growth warning (9 objects)". Names only the kinds found. */
  public static String findings(List<Finding> findings, int suppressed) {
    String found =
        findings.stream()
            .sorted(Comparator.comparing((Finding f) -> !f.certain()).thenComparing(Finding::kind))
            .collect(Collectors.groupingBy(Totals::noun, LinkedHashMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(group -> total(group.getKey(), group.getValue()))
            .collect(Collectors.joining(", "));
    return (found.isEmpty() ? "no findings" : found)
        + (suppressed == 0 ? "" : ", " + Words.number(suppressed) + " suppressed");
  }

  private static String noun(Finding finding) {
    return Words.kind(finding) + (finding.certain() ? "" : " warning");
  }

  private static String total(String noun, List<Finding> group) {
    long objects = group.stream().mapToLong(Finding::objects).sum();
    return Words.count(group.size(), noun) + " (" + Words.count(objects, "object") + ")";
  }

  /** Such as "1,200 objects tracked, 3 live". */
  public static String tracking(Statistics statistics) {
    if (statistics.tracked() == 0) {
      return "nothing was tracked: no object of a class that Refscope knows to be counted was seen";
    }
    return Words.count(statistics.tracked(), "object")
        + " tracked, "
        + Words.number(statistics.live())
        + " live"
        + (statistics.liveBytes() > 0 ? " (" + Words.bytes(statistics.liveBytes()) + ")" : "")
        + (statistics.dropped() > 0
            ? ", " + Words.number(statistics.dropped()) + " given up to spare memory"
            : "");
  }

  public static String unusedSuppression(String entry) {
    return "suppression matched nothing: " + entry;
  }
}
