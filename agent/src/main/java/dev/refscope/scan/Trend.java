package dev.refscope.scan;

/** Whether a number that is read at each scan keeps rising. */
final class Trend {
  /** So many new highs without a fall or a long rest make growth. */
  static final int RISES = 10;

  private static final int MAX_REST = 6;
  private static final int SAMPLES = 4;

  private long high;
  private int rises;
  private int rest;

  /** The values and scans of the first and of the latest rises, to compare their pace. */
  private final long[] recent = new long[SAMPLES];

  private final int[] recentScans = new int[SAMPLES];
  private double firstPace;
  private int scans;

  void add(long value) {
    scans++;
    if (value > high) {
      high = value;
      rest = 0;
      recent[rises % SAMPLES] = value;
      recentScans[rises % SAMPLES] = scans;
      // The first value may be a burst at start-up, so the pace is taken after it.
      if (++rises == SAMPLES + 1) {
        firstPace = pace();
      }
    } else if (value < high - high / 10 || ++rest > MAX_REST) {
      high = value;
      rises = 0;
      rest = 0;
    }
  }

  int rises() {
    return rises;
  }

  /** A cache that is filling up slows down, and a leak does not. */
  boolean isGrowth() {
    return rises >= RISES && rest == 0 && pace() >= firstPace / 2;
  }

  private double pace() {
    int newest = (rises - 1) % SAMPLES;
    int oldest = rises % SAMPLES;
    return (double) (recent[newest] - recent[oldest]) / (recentScans[newest] - recentScans[oldest]);
  }
}
