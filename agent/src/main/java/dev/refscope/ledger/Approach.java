package dev.refscope.ledger;

/**
 * How near the two sides of one comparison have come, such as a cache's bytes and its budget, or
 * its oldest entry's age and the time to live. Threads may race here: the next test makes up for
 * it.
 */
final class Approach {
  /** A sweep that runs less often than once in so many scans is not waited for. */
  private static final int MAX_IDLE_SCANS = 10;

  /** The count of survivors lags behind the container. */
  private static final int SCANS_TO_LEVEL = 3;

  private final float first;

  /** The share of the first gap that is left, and 0 once the sides have met. */
  private volatile double left = 1;

  private double leftAtLastScan = 1;
  private int idleScans;

  Approach(float first) {
    this.first = first;
  }

  void note(float gap) {
    double share = first == 0 ? 1 : Math.max(0, (double) gap / first);
    if (share < left) {
      left = share;
    }
  }

  void scanned() {
    double now = left;
    idleScans = now < leftAtLastScan ? 0 : Math.min(idleScans + 1, MAX_IDLE_SCANS);
    leftAtLastScan = now;
  }

  /** Whether the sides are closing in, and will meet before these objects have become too many. */
  boolean endsBelow(long objects, long tooMany) {
    return idleScans < (left > 0 ? MAX_IDLE_SCANS : SCANS_TO_LEVEL)
        && objects < tooMany * (1 - left);
  }
}
