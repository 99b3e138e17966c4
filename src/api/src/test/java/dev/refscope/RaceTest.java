package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RaceTest {
  private static final int ROUNDS = 500_000;

  private static final class Shared extends RefBase {
    final AtomicInteger destructions = new AtomicInteger();
    int left;
    int right;
    int sumAtDestruction;

    @Override
    protected void onDestroy() {
      sumAtDestruction = left + right;
      destructions.incrementAndGet();
    }
  }

  private final List<Shared> objects =
      IntStream.range(0, ROUNDS).mapToObj(i -> new Shared()).toList();
  private final AtomicInteger faults = new AtomicInteger();

  @Test
  void twoThreadsDropTheLastTwoPointers() {
    List<Sp<Shared>> lefts = objects.stream().map(Sp::of).toList();
    List<Sp<Shared>> rights = objects.stream().map(Sp::of).toList();
    race(
        round -> {
          objects.get(round).left = 1;
          lefts.get(round).close();
        },
        round -> {
          objects.get(round).right = 2;
          rights.get(round).close();
        });
    assertThat(objects.stream().filter(object -> object.sumAtDestruction != 3).count()).isZero();
    assertEachDestroyedOnce();
  }

  @Test
  void aPromotionAgainstTheLastRelease() {
    List<Sp<Shared>> owners = objects.stream().map(Sp::of).toList();
    List<Wp<Shared>> observers = objects.stream().map(Wp::of).toList();
    race(round -> owners.get(round).close(), round -> useIfAlive(observers.get(round)));
    assertEachDestroyedOnce();
  }

  @Test
  void twoThreadsReviveAndLeaveAWeakLifetime() {
    objects.forEach(object -> object.extendObjectLifetime(Lifetime.WEAK));
    race(reviveTwiceAndLeave(), reviveTwiceAndLeave());
    assertEachDestroyedOnce();
  }

  private IntConsumer reviveTwiceAndLeave() {
    List<Wp<Shared>> observers = objects.stream().map(Wp::of).toList();
    return round -> {
      try (Wp<Shared> weak = observers.get(round)) {
        if (!useIfAlive(weak) || !useIfAlive(weak)) {
          faults.incrementAndGet();
        }
      }
    };
  }

  private boolean useIfAlive(Wp<Shared> weak) {
    try (Sp<Shared> promoted = weak.promote()) {
      if (!promoted.isEmpty()) {
        faults.addAndGet(promoted.get().destructions.get());
      }
      return !promoted.isEmpty();
    }
  }

  private void assertEachDestroyedOnce() {
    assertThat(faults).hasValue(0);
    assertThat(objects.stream().filter(object -> object.destructions.get() != 1).count()).isZero();
    assertThat(objects.stream().filter(object -> object.strongCount() != 0).count()).isZero();
  }

  private static void race(IntConsumer one, IntConsumer other) {
    AtomicIntegerArray progress = new AtomicIntegerArray(2);
    CompletableFuture<Void> rival = CompletableFuture.runAsync(() -> inStep(progress, 1, other));
    inStep(progress, 0, one);
    rival.join();
  }

  /** The leader waits only briefly for its rival, so that a busy machine still finishes. */
  private static void inStep(AtomicIntegerArray progress, int side, IntConsumer step) {
    for (int round = 0; round < ROUNDS; round++) {
      progress.set(side, round);
      for (int spins = 0; spins < 100 && progress.get(1 - side) < round; spins++) {
        Thread.onSpinWait();
      }
      step.accept(round);
    }
  }
}
