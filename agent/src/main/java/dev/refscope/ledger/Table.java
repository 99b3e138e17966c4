package dev.refscope.ledger;

import dev.refscope.hooks.Transitions;
import dev.refscope.hooks.Word;
import dev.refscope.site.Steps;
import java.util.Arrays;

/** The steps that need no thought. One that is left out gets the ledger's attention every time. */
final class Table {
  /** What {@link #next} gives for a step that the table does not have. */
  static final int MISS = -1;

  static final long[] ALL = new long[Transitions.SIZE];
  static final long[] USUAL = new long[Transitions.SIZE];

  private static final long EMPTY = -1;

  /** Marks an entry that stands beside its place, and so must not pass for that place's step. */
  private static final int DISPLACED = Word.STATE_MASK + 1;

  /** How often a site's step has to come before it is entered. */
  private static final int TRIAL = 16;

  /** How often each has, by its place. A race or a shared place only misleads the choice. */
  private static final byte[] SEEN = new byte[Transitions.SIZE];

  static {
    clear();
  }

  private Table() {}

  /** The state after a step, or {@link #MISS}. */
  static int next(int state, int step) {
    int key = Transitions.key(state, step);
    int slot = Transitions.slot(state, step);
    long entry = ALL[slot];
    if ((int) entry != key) {
      entry = ALL[slot ^ 1] ^ DISPLACED;
    }
    return (int) entry == key ? state ^ (int) (entry >>> 32) : MISS;
  }

  static void put(int state, int step, int next) {
    int key = Transitions.key(state, step);
    int slot = Transitions.slot(state, step);
    long entry = ((long) (state ^ next) << 32) | Integer.toUnsignedLong(key);
    // The newer entry is the likelier to be in use, and gets the place that the fast path tries.
    long old = ALL[slot];
    if ((old & DISPLACED) == 0) {
      ALL[slot ^ 1] = old | DISPLACED;
    }
    ALL[slot] = entry;
    if (step >= Steps.FIRST_SITE && USUAL[step & (Transitions.SIZE - 1)] == EMPTY) {
      USUAL[step & (Transitions.SIZE - 1)] = entry;
    }
  }

  /**
   * Enters a step, and a site's after a trial. The first of a site's entries to pass it is likely
   * the most frequent, and becomes the usual one; it stands trial again beside each newcomer.
   */
  static void offer(int state, int step, int next) {
    int slot = Transitions.slot(state, step);
    if (step < Steps.FIRST_SITE || SEEN[slot] >= TRIAL) {
      put(state, step, next);
      return;
    }
    long usual = USUAL[step & (Transitions.SIZE - 1)];
    if (SEEN[slot]++ == 0 && usual != EMPTY) {
      remove(Word.state(usual), step);
      SEEN[Transitions.slot(Word.state(usual), step)] = 1;
    }
  }

  static void remove(int state, int step) {
    if (Word.state(USUAL[step & (Transitions.SIZE - 1)]) == state) {
      USUAL[step & (Transitions.SIZE - 1)] = EMPTY;
    }
    ALL[Transitions.slot(state, step)] = EMPTY;
    ALL[Transitions.slot(state, step) ^ 1] = EMPTY;
  }

  static void clear() {
    Arrays.fill(USUAL, EMPTY);
    Arrays.fill(ALL, EMPTY);
  }
}
