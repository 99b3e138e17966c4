package dev.refscope.ledger;

import dev.refscope.finding.Tap;
import dev.refscope.site.Step;
import org.jspecify.annotations.Nullable;

/** Sends the optional per-thread events to whoever wants them. */
public final class Taps {
  private static final int BIRTHS_PER_SCAN = 1;
  private static final int SUSPECTED_BIRTHS_PER_SCAN = 20;

  // Each is null unless its events are wanted. A thread that sees a change late misses an event.
  private static @Nullable Tap births;
  private static @Nullable Tap counts;
  private static @Nullable Tap pools;

  private static @Nullable Tap tap;

  private Taps() {}

  public static synchronized void set(@Nullable Tap newTap) {
    tap = newTap;
    renew();
  }

  static synchronized void renew() {
    Tap.Wanted wanted = tap == null ? new Tap.Wanted(false, false, false) : tap.wanted();
    boolean countsAreNew = wanted.counts() && counts == null;
    births = wanted.births() ? tap : null;
    counts = wanted.counts() ? tap : null;
    pools = wanted.pools() ? tap : null;
    if (countsAreNew) {
      Table.clear();
    }
    if (wanted.births()) {
      Trails.sampleBirths(BIRTHS_PER_SCAN, SUSPECTED_BIRTHS_PER_SCAN);
    }
  }

  static void born(Object object, Trail site) {
    Tap current = births;
    if (current != null) {
      current.born(
          object.getClass().getName(), site.step().site().place().toString(), site.isSuspected());
    }
  }

  static boolean wantsCounts() {
    return counts != null;
  }

  /** Says whether the step was sent, in which case the next one like it must be seen too. */
  static boolean counted(Object object, Step step) {
    Tap current = counts;
    if (current == null || !step.action().counts() || step.change() == 0) {
      return false;
    }
    Shape shape = Shapes.of(object.getClass());
    boolean alreadyDone = step.change() > 0 && !shape.announcesDeath;
    current.counted(
        shape.className(),
        System.identityHashCode(object),
        step.change(),
        shape.count(object) - (alreadyDone ? step.change() : 0));
    return true;
  }

  static Tap.@Nullable PoolSpan poolOpened() {
    Tap current = pools;
    return current == null ? null : current.poolOpened();
  }
}
