package dev.refscope.scan;

/** Whether a number that is read at each scan keeps rising. */
final class Trend {
  /** So many new highs without a fall or a long rest make growth. */
  static final int RISES = 10;

  private static final int MAX_REST = 6;

  /** The most rises that one pace is taken over. A leak may start faster than it goes on. */
  private static final int MAX_SPAN = 7;

  private static final int SAMPLES = 2 * MAX_SPAN + 1;

  /** The share of its earlier pace that a rise must keep. */
  private static final double STEADY = 0.85;

  /** One that is down to this share of its top pace must be steady for several rises in a row. */
  private static final double SLOWED = 0.7;

  private static final int STEADY_AGAIN = 5;

  /** Below this pace, whole numbers hide that a rise is still slowing. */
  private static final int TRICKLE = 3;

  private long high;
  private int rises;
  private int rest;
  private int scans;

  /** The values and scans of the latest rises. */
  private final long[] recent = new long[SAMPLES];

  private final int[] recentScans = new int[SAMPLES];
  private double pace;
  private double topPace;
  private int steadyRises;

  void add(long value) {
    scans++;
    if (value > high) {
      high = value;
      rest = 0;
      recent[++rises % SAMPLES] = value;
      recentScans[rises % SAMPLES] = scans;
      if (rises >= RISES) {
        takePace();
      }
    } else if (value < high - high / 10 || ++rest > MAX_REST) {
      high = value;
      rises = 0;
      rest = 0;
      topPace = 0;
      steadyRises = 0;
    }
  }

  int rises() {
    return rises;
  }

  /** A cache that is filling up slows down, and a leak does not. */
  boolean isGrowth() {
    if (steadyRises == 0 || rest > 0) {
      return false;
    }
    return pace >= topPace * SLOWED
        || (steadyRises >= STEADY_AGAIN && pace >= Math.min(TRICKLE, topPace / TRICKLE));
  }

  private void takePace() {
    // The first two values may be a burst at start-up.
    int span = Math.min((rises - 2) / 2, MAX_SPAN);
    double earlier = paceUpTo(rises - span, span);
    pace = paceUpTo(rises, span);
    topPace = Math.max(topPace, earlier);
    steadyRises = pace >= earlier * STEADY ? steadyRises + 1 : 0;
  }

  private double paceUpTo(int lastRise, int span) {
    int last = lastRise % SAMPLES;
    int first = (lastRise - span) % SAMPLES;
    return (double) (recent[last] - recent[first]) / (recentScans[last] - recentScans[first]);
  }
}
