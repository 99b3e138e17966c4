package dev.refscope.hooks;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The form of the tables of steps that need no thought, and the fast path that takes such a step.
 * Like {@link Hooks} it is copied into {@code java.lang}, where the JIT obeys its annotations; the
 * ledger fills the tables with this original.
 *
 * <p>An entry is one word, so that it needs no lock: a {@link #key} below, and the bits of the
 * state that change above. Its place tells the low bits of its step, and the key holds the rest.
 */
public final class Transitions {
  public static final int SIZE = 1 << 15;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

  private Transitions() {}

  /** The id of the current thread; its getter could be overridden. */
  @ForceInline
  public static long threadId() {
    return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
  }

  /** No entry has the key of a word whose last step was on another thread. */
  @ForceInline
  static int keyHere(long word, int step) {
    return key(((int) word ^ ((int) threadId() << Word.TAG_SHIFT)) & Word.STATE_AND_TAG, step);
  }

  @ForceInline
  public static int key(int state, int step) {
    return state | ((step >>> 15) << Word.PREVIOUS_SHIFT);
  }

  @ForceInline
  public static int slot(int state, int step) {
    // In a long, because JDK 17 folds no product that overflows.
    return (state ^ (int) (step * 0x3779B1L)) & (SIZE - 1);
  }
}
