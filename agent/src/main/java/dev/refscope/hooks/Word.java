package dev.refscope.hooks;

/**
 * The one {@code long} that a life costs. From the low bits up: its state (a trail), a tag for the
 * thread of its last step, the last state of the object's previous life, and the stamp that its
 * lane had when it was pinned.
 */
public final class Word {
  public static final int STATE_BITS = 18;
  public static final int STATE_MASK = (1 << STATE_BITS) - 1;

  /** The state of an object whose birth was not seen. */
  public static final int UNBORN = 0;

  /** The state of an object whose real word is in its record. */
  public static final int HELD = 2;

  static final int TAG_SHIFT = STATE_BITS;
  static final long TAG_MASK = (1 << 9) - 1;
  static final int PREVIOUS_SHIFT = TAG_SHIFT + 9;
  static final int STATE_AND_TAG = (1 << PREVIOUS_SHIFT) - 1;
  private static final int STAMP_SHIFT = PREVIOUS_SHIFT + STATE_BITS;

  private Word() {}

  public static long of(int state, long threadId, int stamp) {
    return state | (threadId & TAG_MASK) << TAG_SHIFT | (long) stamp << STAMP_SHIFT;
  }

  public static int state(long word) {
    return (int) word & STATE_MASK;
  }

  /** The states of dead objects are the odd ones. */
  public static boolean isDead(long word) {
    return (word & 1) != 0;
  }

  public static int previous(long word) {
    return state(word >>> PREVIOUS_SHIFT);
  }

  public static long withState(long word, int state) {
    return (word & ~(long) STATE_MASK) | state;
  }

  public static long withPrevious(long word, int state) {
    return (word & ~((long) STATE_MASK << PREVIOUS_SHIFT)) | (long) state << PREVIOUS_SHIFT;
  }

  public static long withThread(long word, long threadId) {
    return (word & ~(TAG_MASK << TAG_SHIFT)) | (threadId & TAG_MASK) << TAG_SHIFT;
  }

  public static long withStampOf(long word, long other) {
    return (word & ~(-1L << STAMP_SHIFT)) | (other & -1L << STAMP_SHIFT);
  }

  public static boolean isOnThread(long word, long threadId) {
    return ((word >>> TAG_SHIFT ^ threadId) & TAG_MASK) == 0;
  }

  public static boolean haveSameStamp(long word, long other) {
    return (word ^ other) >>> STAMP_SHIFT == 0;
  }
}
