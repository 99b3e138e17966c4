package dev.refscope.scan;

/** Whether a number that is read at each scan keeps rising. */
final class Trend {
  /** So many new highs without a fall or a long rest make growth. */
  static final int RISES = 10;

  private static final int MAX_REST = 6;
  private static final int SAMPLES = 4;

  /** Below this pace, whole numbers hide that a rise is still slowing. */
  private static final int TRICKLE = 6;

  private long high;
  private int rises;
  private int rest;

  /** The values and scans of the latest rises, which give the pace. */
  private final long[] recent = new long[SAMPLES];

  private final int[] recentScans = new int[SAMPLES];
  private double notedPace;
  private double earlierPace;
  private int scans;

  void add(long value) {
    scans++;
    if (value > high) {
      high = value;
      rest = 0;
      recent[rises % SAMPLES] = value;
      recentScans[rises % SAMPLES] = scans;
      // The first value may be a burst at start-up, so the pace is taken after it. It is taken
      // repeatedly, since a leak may start faster than it goes on.
      if (++rises % RISES == SAMPLES + 1) {
        notedPace = pace();
      } else if (rises % RISES == 0) {
        earlierPace = Math.max(notedPace, Math.min(earlierPace, TRICKLE));
      }
    } else if (value < high - high / 10 || ++rest > MAX_REST) {
      high = value;
      rises = 0;
      rest = 0;
      earlierPace = 0;
    }
  }

  int rises() {
    return rises;
  }

  /** A cache that is filling up slows down, and a leak does not. */
  boolean isGrowth() {
    return rises >= RISES && rest == 0 && pace() >= earlierPace / 2;
  }

  private double pace() {
    int newest = (rises - 1) % SAMPLES;
    int oldest = rises % SAMPLES;
    return (double) (recent[newest] - recent[oldest]) / (recentScans[newest] - recentScans[oldest]);
  }
}
