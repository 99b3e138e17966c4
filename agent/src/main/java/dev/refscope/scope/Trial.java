package dev.refscope.scope;

import dev.refscope.ledger.Life;
import dev.refscope.ledger.Trail;
import dev.refscope.scan.Scan;
import dev.refscope.scan.Scanner;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Settles the objects that are alive when their scope ends: each is released, lost, abandoned in a
 * test instance, or kept. It learns what fixtures keep, so that a suite does not pay in every test.
 */
final class Trial {
  private static final long GRACE = TimeUnit.MILLISECONDS.toNanos(1100);
  private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(5);
  private static final long POLL = TimeUnit.MILLISECONDS.toNanos(1);

  /** Another thread may still have an object in hand when the test that it has woken ends. */
  private static final long HAND_OVER = TimeUnit.MILLISECONDS.toNanos(50);

  /** After this many trials that found a history's objects kept, they wait for their class. */
  private static final int KEPT_FOR_SURE = 2;

  private final Scanner scanner;
  private final Keepers keepers;
  private final Map<Trail, Integer> timesKept = new ConcurrentHashMap<>();

  /**
   * How long to wait for a reachable object to be lost. That only moves a failure from the class to
   * the test, so it shrinks while waiting is in vain.
   */
  private volatile long patience = GRACE;

  Trial(Scanner scanner, Keepers keepers) {
    this.scanner = scanner;
    this.keepers = keepers;
  }

  /**
   * Has the scan report those of the survivors that are leaks.
   *
   * @param last whether there will be no later trial for them
   */
  void hold(Supplier<Set<Life>> survivors, Surroundings around, boolean last) {
    long start = System.nanoTime();
    scanner.perform(Scan::look);
    Set<Life> kept = keepers.keptByFixtures(survivors.get(), around);
    Supplier<Set<Life>> unsettled =
        () -> {
          Set<Life> lives = survivors.get();
          lives.removeIf(
              life -> kept.contains(life) || cannotLeak(life) || (!last && isUsual(life)));
          return lives;
        };
    Set<Life> left = awaitLoss(unsettled, around, start);
    if (left.isEmpty()) {
      return;
    }
    Set<Life> abandoned = keepers.abandoned(left, around);
    if (!abandoned.isEmpty() && System.nanoTime() - start < GRACE) {
      awaitRelease(abandoned, start + GRACE);
      abandoned = keepers.abandoned(unsettled.get(), around);
    }
    giveUp(abandoned);
    left.removeIf(Life::hasEnded);
    left.stream().map(Life::trail).distinct().forEach(this::noteKept);
    if (!left.isEmpty()) {
      patience /= 2;
    }
  }

  /** Waits and collects in turn, and returns what is neither released nor lost. */
  private Set<Life> awaitLoss(Supplier<Set<Life>> unsettled, Surroundings around, long start) {
    Set<Life> left = unsettled.get();
    long limit =
        Math.max(patience, left.stream().anyMatch(Trial::isFromAnotherThread) ? HAND_OVER : 0);
    boolean waitedOut = false;
    for (long due = FIRST_PAUSE; !left.isEmpty() && !waitedOut; due = Math.min(8 * due, limit)) {
      awaitRelease(left, start + due);
      waitedOut = System.nanoTime() - start >= limit;
      left = unsettled.get();
      if (!left.isEmpty() && keepers.inInstances(left, around).size() < left.size()) {
        scanner.settle();
        left = unsettled.get();
        if (left.isEmpty() && due > FIRST_PAUSE) {
          patience = GRACE;
        }
      }
    }
    return left;
  }

  private void giveUp(Set<Life> abandoned) {
    if (!abandoned.isEmpty()) {
      scanner.perform(scan -> scan.giveUp(new HashSet<>(abandoned)));
    }
  }

  private static void awaitRelease(Set<Life> lives, long deadline) {
    while (deadline - System.nanoTime() > 0 && !lives.stream().allMatch(Life::hasEnded)) {
      LockSupport.parkNanos(POLL);
    }
  }

  /** Says that an object with this history was lost, so that its like are tried in every test. */
  void noteLost(Trail trail) {
    timesKept.computeIfPresent(trail, (unused, times) -> Integer.MIN_VALUE);
  }

  private void noteKept(Trail trail) {
    timesKept.merge(trail, 1, Integer::sum);
  }

  private boolean isUsual(Life life) {
    return timesKept.getOrDefault(life.trail(), 0) >= KEPT_FOR_SURE;
  }

  /** Goes by the last look. A life that had none has no count yet, and may be anything. */
  private static boolean cannotLeak(Life life) {
    return life.trail().isFaulted()
        || (life.count() > 0
            && (life.isExempt() || (life.isContainer() && life.edges().length == 0)));
  }

  private static boolean isFromAnotherThread(Life life) {
    return life.owner() instanceof Origin origin && !origin.actor.direct();
  }
}
