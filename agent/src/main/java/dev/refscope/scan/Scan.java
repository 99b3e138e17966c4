package dev.refscope.scan;

import dev.refscope.blame.Authors;
import dev.refscope.blame.Judge;
import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Lives;
import dev.refscope.ledger.Shape;
import dev.refscope.ledger.Trails;
import dev.refscope.profile.AppCode;
import dev.refscope.profile.Profiles;
import dev.refscope.site.Notices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The work of a scan, and all that is known between scans. One thread at a time uses it. */
public final class Scan {
  /** A cycle that has stood unchanged for this many scans gets a warning. */
  private static final int STANDING_SCANS = 3;

  private final List<Life> lives = new ArrayList<>();
  private final Judge judge;
  private final Bugs bugs;
  private final Inspector inspector;
  private final Misuses misuses;
  private final Losses losses;
  private final Growth growth;
  private final Collector collector;
  private final BooleanSupplier hookFailed;
  private final BiConsumer<Finding, Boolean> out;
  private boolean cyclesPending;
  private long scans;

  /** The time of the early looks since the last scan. */
  private long lookNanos;

  public Scan(
      Profiles profiles,
      AppCode app,
      Notices notices,
      Duration interval,
      boolean mayCollect,
      BooleanSupplier hookFailed,
      BiConsumer<Finding, Boolean> out) {
    this.hookFailed = hookFailed;
    this.out = out;
    judge = new Judge(new Authors(profiles, app));
    bugs = new Bugs(judge, notices);
    inspector = new Inspector(new Plans(profiles), lives);
    misuses = new Misuses(judge, bugs);
    LeakKeys keys = new LeakKeys(judge);
    losses = new Losses(judge, bugs, keys, misuses);
    collector = new Collector(mayCollect, interval, notices);
    growth = new Growth(judge, bugs, keys, collector);
  }

  /** Between scans: frees the slots, and tells of new faults at once. */
  void early() {
    look();
    if (Lives.isNearlyFull()) {
      sweep();
      collector.suggest();
    }
    bugs.publish(Bugs.Urgency.ONLY_NEW, out);
  }

  Snapshot periodic() {
    look();
    long start = System.nanoTime();
    collector.beforeSweep();
    sweep();
    Census census = new Census(lives);
    findStandingCycles(census);
    growth.update(census);
    for (Life life : lives) {
      life.stirred = false;
      life.age += (byte) (life.age < Byte.MAX_VALUE ? 1 : 0);
      life.quietScans += (byte) (life.quietScans < Byte.MAX_VALUE ? 1 : 0);
    }
    Lives.tidy();
    bugs.publish(Bugs.Urgency.CHANGED, out);
    return snapshot(census, start);
  }

  /** A scan with a full collection, unless nothing is alive that could be a leak. */
  Snapshot settling() {
    look();
    if (lives.stream().anyMatch(life -> !life.hasEnded() && !life.isExempt())) {
      collector.collectFully();
    }
    long start = System.nanoTime();
    sweep();
    Census census = new Census(lives);
    growth.withdrawFallen(census);
    bugs.publish(Bugs.Urgency.REVISED, out);
    return snapshot(census, start);
  }

  public void setWitness(Witness witness) {
    bugs.witness = witness;
  }

  /** Every finding so far, with the faults and misused pools that were waiting. */
  public List<Finding> findings() {
    judge.refresh();
    misuses.report(inspector);
    bugs.publish(Bugs.Urgency.ONLY_NEW, out);
    return bugs.findings();
  }

  /** Reports these lives as lost, on the caller's word that nothing will release them. */
  public void giveUp(Set<Life> abandoned) {
    look();
    sweep(life -> life.isLost() || (abandoned.contains(life) && !life.hasEnded()));
    bugs.publish(Bugs.Urgency.REVISED, out);
  }

  /** Whether the last collection that was asked for took place. */
  boolean hadCollection() {
    return collector.hadCollection();
  }

  void stop() {
    collector.stop();
  }

  /** Reads the count of each object that has changed, and what it owns. */
  public void look() {
    long start = System.nanoTime();
    judge.refresh();
    misuses.report(inspector);
    inspector.look();
    lookNanos += System.nanoTime() - start;
  }

  private void sweep() {
    sweep(Life::isLost);
  }

  private void sweep(Predicate<Life> isLost) {
    List<Life> lost = new ArrayList<>();
    // A collection in the middle of a pass could part an owner from what it owns, so go on until
    // none is new.
    for (int known = -1; known < lost.size(); ) {
      known = lost.size();
      lives.removeIf(life -> isLost.test(life) ? lost.add(life) : forgetIfEnded(life));
    }
    if (hookFailed.getAsBoolean()) {
      // A death may have been missed.
      lives.forEach(Life::exempt);
      lost.forEach(Life::exempt);
    }
    try {
      if (!lost.isEmpty()) {
        misuses.report(inspector);
        losses.report(lost);
      }
    } finally {
      lost.forEach(Lives::forget);
    }
  }

  private static boolean forgetIfEnded(Life life) {
    boolean ended = life.hasEnded();
    if (ended) {
      Lives.forget(life);
    }
    return ended;
  }

  private void findStandingCycles(Census census) {
    if (!inspector.takeSawEdges() && !cyclesPending) {
      return;
    }
    cyclesPending = false;
    Map<Bug, Long> standing = new HashMap<>();
    new Loops(judge)
        .sort(
            census.owners(),
            loop -> {
              int quiet = loop.members().stream().mapToInt(life -> life.quietScans).min().orElse(0);
              cyclesPending |= quiet < STANDING_SCANS;
              if (quiet > 0 && quiet <= STANDING_SCANS) {
                collector.suggest();
              }
              Bug bug =
                  quiet < STANDING_SCANS || loop.members().stream().anyMatch(Life::isExempt)
                      ? null
                      : losses.bugOf(loop, false);
              if (bug != null && !bug.certain) {
                Shape named = loop.named().shape();
                standing.merge(
                    bug,
                    loop.members().stream().filter(life -> life.shape().equals(named)).count(),
                    Long::sum);
              }
            },
            life -> {});
    standing.forEach((bug, objects) -> bug.hit(Math.max(0, objects - bug.objects), 0));
  }

  private Snapshot snapshot(Census census, long start) {
    List<CensusRow> rows = census.rows();
    Duration time = Duration.ofNanos(lookNanos + System.nanoTime() - start);
    lookNanos = 0;
    return new Snapshot(
        bugs.findings(),
        new Statistics(
            Lives.tracked(),
            census.objects(),
            census.bytes(),
            Lives.dropped(),
            Trails.all().size(),
            ++scans,
            collector.started(),
            time),
        rows);
  }
}
