package dev.refscope.scan;

/**
 * Whether a pile has stopped rising while its objects are still used or replaced, as a full cache's
 * are. A leak also stops rising when the load does, but then its objects lie untouched.
 */
final class Plateau {
  private long peak;
  private int scansInUse;

  void add(long height, boolean inUse) {
    if (height > peak) {
      peak = height;
      scansInUse = 0;
    } else if (inUse) {
      scansInUse++;
    }
  }

  boolean isCache() {
    return scansInUse >= Trend.RISES;
  }
}
