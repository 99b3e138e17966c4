package dev.refscope.scan;

import dev.refscope.blame.Judge;
import dev.refscope.blame.Verdict;
import dev.refscope.finding.Kind;
import dev.refscope.ledger.Evidence;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Warns of objects that pile up, and of counts that climb, while they stay reachable. */
final class Growth {
  private static final int MAX_CLIMBERS = 10_000;

  /** The survivors that one mistake would have left. */
  private static final class Pile {
    final Trend trend = new Trend();
    final Plateau plateau = new Plateau();
    final List<Census.Group> groups = new ArrayList<>();
    long objects;
    int oldest;
    boolean inUse;

    /** The collections there had been when it began to rise. */
    long collectionsBefore;
  }

  /** How high a pile, or one life's count, had risen when it was last warned of. */
  private record Warning(long height, @Nullable Life climber) {}

  private final Map<String, Warning> warnings = new HashMap<>();
  private final Judge judge;
  private final Bugs bugs;
  private final LeakKeys keys;
  private final Collector collector;
  private final Map<String, Pile> piles = new HashMap<>();
  private final Trend allSurvivors = new Trend();
  private Map<Life, Trend> climbers = new HashMap<>();

  Growth(Judge judge, Bugs bugs, LeakKeys keys, Collector collector) {
    this.judge = judge;
    this.bugs = bugs;
    this.keys = keys;
    this.collector = collector;
  }

  void update(Census census) {
    Limits.scanned();
    piles
        .values()
        .forEach(
            pile -> {
              pile.objects = pile.oldest = 0;
              pile.inUse = false;
              pile.groups.clear();
            });
    for (Census.Group group : census.groups()) {
      if (group.survivors > 0) {
        Pile pile = piles.computeIfAbsent(keys.ofTrail(group.example).key(), unused -> new Pile());
        pile.groups.add(group);
        pile.objects += group.survivors;
        pile.inUse |= group.inUse;
        pile.oldest = Math.max(pile.oldest, group.oldest);
      }
    }
    piles.values().removeIf(pile -> pile.objects == 0);
    piles.forEach(this::update);
    allSurvivors.add(census.survivors());
    if (allSurvivors.rises() > 2) {
      collector.suggest();
    }
    updateClimbers(census.crowded());
    withdrawFallen(census);
  }

  /** Withdraws the warnings about what has fallen to half of its height. */
  void withdrawFallen(Census census) {
    if (warnings.isEmpty()) {
      return;
    }
    Map<String, Long> now = new HashMap<>();
    census
        .groups()
        .forEach(group -> now.merge(keys.ofTrail(group.example).key(), group.objects, Long::sum));
    for (Map.Entry<String, Warning> each : List.copyOf(warnings.entrySet())) {
      Life climber = each.getValue().climber;
      long height =
          climber == null
              ? now.getOrDefault(each.getKey(), 0L)
              : climber.hasEnded() ? 0 : climber.count();
      if (height < each.getValue().height / 2) {
        withdraw(each.getKey());
      }
    }
  }

  private void withdraw(String key) {
    warnings.remove(key);
    bugs.withdraw(key);
  }

  private void update(String key, Pile pile) {
    pile.trend.add(pile.objects);
    pile.plateau.add(pile.objects, pile.inUse);
    Warning warning = warnings.get(key);
    if (warning != null && warning.climber == null && pile.plateau.isCache()) {
      withdraw(key);
    }
    if (pile.trend.rises() <= 1) {
      pile.collectionsBefore = collector.finished();
    } else {
      collector.suggest();
    }
    // Load that rises has its objects come and go, so none of them gets this old.
    if (!pile.trend.isGrowth() || pile.oldest < Trend.RISES || bugs.isSettled(key)) {
      return;
    }
    List<Census.Group> unlimited =
        pile.groups.stream()
            .filter(group -> !judge.isInFillingContainer(group.example.evidence(), group.survivors))
            .toList();
    if (unlimited.isEmpty()
        || (collector.finished() == pile.collectionsBefore && collector.insist())) {
      return;
    }
    warnings.put(key, new Warning(pile.objects, null));
    warn(
        key,
        Collections.max(unlimited, Comparator.comparingLong(group -> group.survivors)).example,
        unlimited.stream().mapToLong(group -> group.survivors).sum(),
        unlimited.stream().mapToLong(group -> group.bytes).sum(),
        "has objects that pile up: it ");
  }

  private void updateClimbers(List<Life> crowded) {
    Map<Life, Trend> now = new HashMap<>();
    for (Life life : crowded) {
      Trend trend = climbers.get(life);
      if (trend == null && (life.quietScans > 0 || now.size() >= MAX_CLIMBERS)) {
        continue;
      }
      trend = trend == null ? new Trend() : trend;
      trend.add(life.count());
      if (trend.rises() > 0) {
        now.put(life, trend);
      }
      if (trend.isGrowth() && !judge.isInFillingContainer(life.evidence(), life.count() - 1)) {
        String key = keys.of(life).key();
        warnings.put(key, new Warning(life.count(), life));
        warn(key, life, 1, life.bytes(), "has one object's count climb: it ");
      }
    }
    climbers = now;
  }

  private void warn(String key, Life example, long objects, long bytes, String symptom) {
    Evidence evidence = example.evidence();
    String proof =
        collector.canCollect() ? "" : "; the scan command tells whether they are still reachable";
    Supplier<Verdict> verdict =
        () -> {
          Verdict leak = judge.leak(evidence, true);
          return leak.worded(symptom + leak.reason(), leak.fix() + proof);
        };
    Bug bug =
        bugs.isSettled(key)
            ? null
            : bugs.bug(
                Kind.GROWTH,
                key,
                false,
                () ->
                    new Bug.Account(
                        LeakKeys.objectClass(example), verdict, evidence, List.of(), null));
    if (bug != null) {
      bug.hit(Math.max(0, objects - bug.objects), Math.max(0, bytes - bug.bytes));
    }
  }
}
