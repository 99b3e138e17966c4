package dev.refscope.report;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What is known of one or more JVMs, ready to be rendered.
 *
 * @param entries certain findings first, then the heaviest
 * @param unusedSuppressions entries of suppression files that matched nothing
 */
public record Report(
    List<Entry> entries,
    List<Run> runs,
    List<CensusRow> census,
    List<PoolUse> pools,
    int suppressed,
    List<String> unusedSuppressions) {

  /** A finding, with its objects and bytes summed over the JVMs that had it. */
  public record Entry(Finding finding, int jvms) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return Comparator.comparing(Finding::certain)
          .thenComparingLong(Finding::bytes)
          .thenComparingLong(Finding::objects)
          .reversed()
          .thenComparing(Finding::fingerprint)
          .compare(finding, other.finding);
    }
  }

  /** One start of the agent in one JVM. */
  public record Run(String name, Statistics statistics, List<Timeline.Sample> live) {}

  /** The recorded autorelease pools of one thread. */
  public record PoolUse(
      String thread, long pools, long objects, long highWater, long depth, Duration longest) {

    PoolUse plus(PoolUse other) {
      return new PoolUse(
          thread,
          pools + other.pools,
          objects + other.objects,
          Math.max(highWater, other.highWater),
          Math.max(depth, other.depth),
          longest.compareTo(other.longest) > 0 ? longest : other.longest);
    }
  }

  public Report {
    List<Entry> sorted = new ArrayList<>(entries);
    Collections.sort(sorted);
    entries = List.copyOf(sorted);
  }

  public static Report of(String run, Snapshot snapshot, List<Timeline.Sample> live) {
    List<Entry> entries = new ArrayList<>();
    for (Finding finding : snapshot.findings()) {
      entries.add(new Entry(finding, 1));
    }
    return new Report(
        entries,
        List.of(new Run(run, snapshot.statistics(), live)),
        snapshot.census(),
        List.of(),
        0,
        List.of());
  }

  /** Leaves out the findings that match, and then asks which suppressions went unused. */
  public Report without(Predicate<Finding> suppresses, Supplier<List<String>> unused) {
    List<Entry> kept = entries.stream().filter(e -> !suppresses.test(e.finding())).toList();
    return new Report(
        kept,
        runs,
        census,
        pools,
        suppressed + entries.size() - kept.size(),
        Stream.concat(unusedSuppressions.stream(), unused.get().stream()).distinct().toList());
  }

  public List<Finding> findings() {
    return entries.stream().map(Entry::finding).toList();
  }

  public long certainFindings() {
    return findings().stream().filter(Finding::certain).count();
  }

  /** Such as "in 3 of 5 JVMs"; empty in the report of a single JVM. */
  String spread(Entry entry) {
    return runs.size() == 1 ? "" : "in " + entry.jvms() + " of " + Words.count(runs.size(), "JVM");
  }
}
