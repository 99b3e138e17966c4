package dev.refscope.it.stress;

import java.time.Duration;

/** Sizes and durations: brief by default, and full with -Pstress. -Dstress.NAME=N sets one. */
final class Scale {
  /** How long a full-size program may take before it counts as hung. */
  static final Duration PATIENCE = Duration.ofMinutes(of("patienceMinutes", 3, 60));

  private Scale() {}

  static long of(String name, long brief, long full) {
    return Long.getLong("stress." + name, pick(brief, full));
  }

  static <T> T pick(T brief, T full) {
    return Boolean.getBoolean("stress") ? full : brief;
  }

  /** The agent's default interval, or one that fits many scans into a brief run. */
  static String interval() {
    return pick("interval=200ms", "interval=5s");
  }
}
