package dev.refscope.scan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
  @Test
  void aSteadyRiseIsGrowthAfterTenScans() {
    assertThat(firstGrowth(scan -> 100L * scan)).isEqualTo(10);
  }

  @Test
  void soIsOneThatRisesOnlyNowAndThen() {
    assertThat(firstGrowth(scan -> scan / 3)).isEqualTo(30);
  }

  @Test
  void soIsOneAfterABurstAtTheStart() {
    assertThat(firstGrowth(scan -> 50_000L + scan)).isEqualTo(10);
  }

  @Test
  void soIsOneThatStartsFastAndGoesOnSlowly() {
    assertThat(firstGrowth(scan -> 90L * Math.min(scan, 5) + 10L * scan)).isEqualTo(23);
  }

  @Test
  void aCacheThatFillsAndLevelsOffIsNot() {
    assertThat(firstGrowth(scan -> Math.min(100L * scan, 800))).isZero();
    assertThat(firstGrowth(scan -> Math.round(10_000 * (1 - Math.exp(-scan / 6.0))))).isZero();
    assertThat(firstGrowth(scan -> Math.round(10_000 * (1 - Math.exp(-scan / 20.0))))).isZero();
  }

  @Test
  void aMapOfRandomKeysSeldomIsAndALeakOfRandomPaceAlways() {
    Random random = new Random(1);
    int caches = 0;
    for (int run = 0; run < 200; run++) {
      Set<Integer> keys = new HashSet<>();
      caches += firstGrowth(scan -> fill(keys, random.ints(45, 0, 600))) > 0 ? 1 : 0;
      Set<Integer> lost = new HashSet<>();
      assertThat(firstGrowth(scan -> fill(lost, random.ints(30 + random.nextInt(30)))))
          .isBetween(10, 25);
    }
    assertThat(caches).isLessThan(30);
  }

  private static long fill(Set<Integer> set, IntStream keys) {
    keys.forEach(set::add);
    return set.size();
  }

  @Test
  void norIsLoadThatRisesAndFalls() {
    assertThat(firstGrowth(scan -> 100L * Math.abs((scan + 8) % 16 - 8))).isZero();
  }

  /** The first of 200 scans at which the series is growth, or 0. */
  private static int firstGrowth(IntToLongFunction series) {
    Trend trend = new Trend();
    for (int scan = 1; scan <= 200; scan++) {
      trend.add(series.applyAsLong(scan));
      if (trend.isGrowth()) {
        return scan;
      }
    }
    return 0;
  }
}
