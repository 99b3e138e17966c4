package dev.refscope.report;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Statistics;
import dev.refscope.report.Report.PoolUse;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Folds the events of any number of runs, in any order, into one report. It keeps one whole finding
 * for each bug and a few numbers for each run, so memory does not grow with the events.
 */
public final class Merger {
  private static final int MAX_THREADS = 10_000;

  private final Map<String, Bug> bugs = new HashMap<>();
  private final Set<String> superseded = new HashSet<>();
  private final Map<String, RunState> runs = new LinkedHashMap<>();
  private final Map<String, PoolUse> pools = new HashMap<>();

  public void finding(String run, Instant time, Finding finding) {
    state(run);
    superseded.addAll(finding.supersedes());
    Sighting sighting = new Sighting(finding.certain(), time, finding.objects(), finding.bytes());
    bugs.computeIfAbsent(finding.fingerprint(), key -> new Bug(finding, sighting))
        .add(run, finding, sighting);
  }

  public void statistics(String run, Instant time, Statistics statistics) {
    RunState state = state(run);
    state.timeline.add(time, statistics);
    if (!time.isBefore(state.time)) {
      state.time = time;
      state.statistics = statistics;
    }
  }

  public void census(String run, long scan, CensusRow row) {
    RunState state = state(run);
    if (scan > state.censusScan) {
      state.censusScan = scan;
      state.census.clear();
    }
    if (scan == state.censusScan) {
      state.census.add(row);
    }
  }

  public void pool(String thread, long objects, long highWater, long depth, Duration duration) {
    String name = pools.size() < MAX_THREADS || pools.containsKey(thread) ? thread : "(others)";
    pools.merge(name, new PoolUse(name, 1, objects, highWater, depth, duration), PoolUse::plus);
  }

  public Report report() {
    return new Report(
        bugs.values().stream()
            .filter(bug -> bug.example.certain() || !superseded.contains(bug.example.fingerprint()))
            .map(Bug::entry)
            .toList(),
        runs.entrySet().stream().map(run -> run.getValue().toRun(run.getKey())).toList(),
        mergedCensus(),
        pools.values().stream()
            .sorted(
                Comparator.comparingLong(PoolUse::objects)
                    .reversed()
                    .thenComparing(PoolUse::thread))
            .toList(),
        0,
        List.of());
  }

  private List<CensusRow> mergedCensus() {
    Map<List<String>, CensusRow> groups = new HashMap<>();
    // A last scan that found nothing live has no rows, and must not show those of an earlier one.
    runs.values().stream()
        .filter(run -> run.censusScan >= run.statistics.scans())
        .flatMap(run -> run.census.stream())
        .forEach(row -> groups.merge(List.of(row.objectClass(), row.bornAt()), row, Merger::sum));
    return groups.values().stream()
        .sorted(
            Comparator.comparingLong(CensusRow::bytes)
                .thenComparingLong(CensusRow::objects)
                .reversed()
                .thenComparing(CensusRow::bornAt))
        .toList();
  }

  private static CensusRow sum(CensusRow a, CensusRow b) {
    return new CensusRow(
        a.objectClass(), a.bornAt(), a.objects() + b.objects(), a.bytes() + b.bytes());
  }

  private RunState state(String run) {
    return runs.computeIfAbsent(run, key -> new RunState());
  }

  private record Sighting(boolean certain, Instant time, long objects, long bytes) {
    static final Comparator<Sighting> KNOWLEDGE =
        Comparator.comparing(Sighting::certain)
            .thenComparing(Sighting::time)
            .thenComparingLong(Sighting::objects);

    Sighting orBetter(Sighting other) {
      return KNOWLEDGE.compare(other, this) > 0 ? other : this;
    }
  }

  private static final class Bug {
    final Map<String, Sighting> byRun = new HashMap<>();
    Finding example;
    Sighting best;

    Bug(Finding example, Sighting best) {
      this.example = example;
      this.best = best;
    }

    void add(String run, Finding finding, Sighting sighting) {
      byRun.merge(run, sighting, Sighting::orBetter);
      if (Sighting.KNOWLEDGE.compare(sighting, best) > 0) {
        best = sighting;
        example = finding;
      }
    }

    Report.Entry entry() {
      long objects = byRun.values().stream().mapToLong(Sighting::objects).sum();
      long bytes = byRun.values().stream().mapToLong(Sighting::bytes).sum();
      return new Report.Entry(example.withExtent(objects, bytes), byRun.size());
    }
  }

  private static final class RunState {
    final Timeline timeline = new Timeline();
    final Set<CensusRow> census = new HashSet<>();
    long censusScan;
    Instant time = Instant.MIN;
    Statistics statistics = new Statistics(0, 0, 0, 0, 0, 0, 0, Duration.ZERO);

    Report.Run toRun(String name) {
      return new Report.Run(name, statistics, timeline.samples());
    }
  }
}
