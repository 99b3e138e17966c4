package dev.refscope.hooks;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The steps that need no thought, as a table, and the fast path that takes them. Like {@link Hooks}
 * it is copied into {@code java.lang}, where the JIT obeys its annotations. The ledger uses this
 * original, which shares the copy's arrays.
 */
@SuppressWarnings("MutablePublicArray") // The ledger fills them.
public final class Transitions {
  /** What {@link #next} gives for a step that the table does not have. */
  public static final int MISS = -1;

  private static final int SITES = 1 << 14;
  private static final int SIZE = 1 << 15;
  private static final long LOW_HALF = 0xFFFF_FFFFL;
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

  /** An entry is a step, a state and the bits that change, in one word so that it needs no lock. */
  public static final long[] ALL = (long[]) shared(Transitions.class, "ALL", new long[SIZE]);

  /**
   * Each site's usual entry. Its place does not depend on the state, so the processor need not wait
   * for one step before it fetches the next.
   */
  public static final long[] USUAL = (long[]) shared(Transitions.class, "USUAL", new long[SITES]);

  private Transitions() {}

  /** The id of the current thread; its getter could be overridden. */
  @ForceInline
  public static long threadId() {
    return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
  }

  /** Takes a site's step if it is the usual one there, and says whether it did. */
  @ForceInline
  public static boolean takeUsual(Object base, long layout, int site) {
    long word = UNSAFE.getLong(base, layout & LOW_HALF);
    return apply(base, layout, word, site, USUAL[site & (SITES - 1)])
        || apply(base, layout, word, site, ALL[slot((int) word & Word.STATE_MASK, site)]);
  }

  /** Takes a step if the table has it, and says whether it did. */
  @ForceInline
  public static boolean take(Object base, long layout, int step) {
    long word = UNSAFE.getLong(base, layout & LOW_HALF);
    return apply(base, layout, word, step, ALL[slot((int) word & Word.STATE_MASK, step)]);
  }

  /** Takes a retain or release of a living object if the table has it, and says whether it did. */
  @ForceInline
  public static boolean takeCount(@Nullable Object base, long layout, int op, int amount) {
    return base != null
        && amount > 0
        && (UNSAFE.getLong(base, layout & LOW_HALF) & 1) == 0
        && take(base, layout, countStep(op, amount));
  }

  @ForceInline
  public static int countStep(int op, int amount) {
    return (op == Op.RETAIN ? Op.RETAIN_STEP : Op.RELEASE_STEP)
        + Math.min(amount, Op.MAX_AMOUNT)
        - 1;
  }

  @ForceInline
  public static boolean hasRecord(Object base, long layout) {
    return UNSAFE.getReference(base, layout >>> 32) != null;
  }

  @ForceInline
  private static boolean apply(Object base, long layout, long word, int step, long entry) {
    if (entry >>> Word.STATE_BITS != key((int) word & Word.STATE_MASK, step)
        || (((word >>> Word.TAG_SHIFT) ^ threadId()) & Word.TAG_MASK) != 0) {
      return false;
    }
    UNSAFE.putLong(base, layout & LOW_HALF, word ^ (entry & Word.STATE_MASK));
    return true;
  }

  /** The state after a step, or {@link #MISS}. */
  public static int next(int state, int step) {
    long entry = ALL[slot(state, step)];
    if (entry >>> Word.STATE_BITS != key(state, step)) {
      entry = ALL[slot(state, step) ^ 1];
    }
    return entry >>> Word.STATE_BITS == key(state, step)
        ? state ^ ((int) entry & Word.STATE_MASK)
        : MISS;
  }

  /** Makes a step fast. One that is left out gets the ledger's attention every time. */
  public static void put(int state, int step, int next) {
    long entry = (key(state, step) << Word.STATE_BITS) | (state ^ next);
    int slot = slot(state, step);
    // The newer entry is the likelier to be in use, and gets the place that the fast path tries.
    if (ALL[slot] != 0) {
      ALL[slot ^ 1] = ALL[slot];
    }
    ALL[slot] = entry;
    USUAL[step & (SITES - 1)] = entry;
  }

  public static void remove(int state, int step) {
    USUAL[step & (SITES - 1)] = 0;
    for (int way = 0; way < 2; way++) {
      if (ALL[slot(state, step) ^ way] >>> Word.STATE_BITS == key(state, step)) {
        ALL[slot(state, step) ^ way] = 0;
      }
    }
  }

  public static void clear() {
    Arrays.fill(USUAL, 0);
    Arrays.fill(ALL, 0);
  }

  @ForceInline
  private static int slot(int state, int step) {
    return (state ^ ((step * 0x9E3779B1) >>> 16)) & (SIZE - 1);
  }

  @ForceInline
  private static long key(int state, int step) {
    return ((long) step << Word.STATE_BITS) | state;
  }

  /** A new array in a copy, and the copy's array in the original. */
  static Object shared(Class<?> owner, String field, Object fresh) {
    try {
      return owner.getClassLoader() == null
          ? fresh
          : Class.forName(Bridge.PREFIX + owner.getSimpleName()).getField(field).get(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the hooks are not defined yet", e);
    }
  }
}
