package dev.refscope.finding;

/**
 * Takes events on the application's own thread, so that they carry its stack. The ledger calls it
 * only for what {@link #wanted()} asked for.
 */
public interface Tap {

  /** What to send. Asked after each scan and whenever the tap is set. */
  record Wanted(boolean births, boolean counts, boolean pools) {}

  /** An autorelease pool that is open. */
  interface PoolSpan {
    void drained(String openedAt, int depth, long objects, long highWater);
  }

  Wanted wanted();

  /** A sampled birth; {@code suspected} if objects from its site have leaked or keep growing. */
  void born(String objectClass, String bornAt, boolean suspected);

  /** One retain or release of the object with this identity hash. */
  void counted(String objectClass, int identity, int change, long countBefore);

  PoolSpan poolOpened();
}
