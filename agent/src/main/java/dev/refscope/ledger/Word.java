package dev.refscope.ledger;

/**
 * The one {@code long} that a life costs. From the low bits up: its state (a {@link Trail}), the
 * last state of the object's previous life, a tag for the thread of its last step, and the stamp
 * that its lane had when it was pinned.
 */
final class Word {
  static final int STATE_BITS = 18;
  static final int STATE_MASK = (1 << STATE_BITS) - 1;

  /** The state of an object whose birth was not seen. */
  static final int UNBORN = 0;

  /** The state of an object whose real word is in its {@link Life}. */
  static final int HELD = 2;

  private static final int TAG_SHIFT = 2 * STATE_BITS;
  private static final long TAG_MASK = (1 << 9) - 1;
  private static final int STAMP_SHIFT = TAG_SHIFT + 9;

  private Word() {}

  static long of(int state, long threadId, int stamp) {
    return state | (threadId & TAG_MASK) << TAG_SHIFT | (long) stamp << STAMP_SHIFT;
  }

  static int state(long word) {
    return (int) word & STATE_MASK;
  }

  /** The states of dead objects are the odd ones. */
  static boolean isDead(long word) {
    return (word & 1) != 0;
  }

  static int previous(long word) {
    return state(word >>> STATE_BITS);
  }

  static long withState(long word, int state) {
    return (word & ~(long) STATE_MASK) | state;
  }

  static long withPrevious(long word, int state) {
    return (word & ~((long) STATE_MASK << STATE_BITS)) | (long) state << STATE_BITS;
  }

  static long withThread(long word, long threadId) {
    return (word & ~(TAG_MASK << TAG_SHIFT)) | (threadId & TAG_MASK) << TAG_SHIFT;
  }

  static long withStampOf(long word, long other) {
    return (word & ~(-1L << STAMP_SHIFT)) | (other & -1L << STAMP_SHIFT);
  }

  static boolean isOnThread(long word, long threadId) {
    return ((word >>> TAG_SHIFT ^ threadId) & TAG_MASK) == 0;
  }

  static boolean haveSameStamp(long word, long other) {
    return (word ^ other) >>> STAMP_SHIFT == 0;
  }
}
