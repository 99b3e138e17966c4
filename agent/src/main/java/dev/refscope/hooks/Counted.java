package dev.refscope.hooks;

import java.lang.ref.PhantomReference;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for the objects of one counting class. The JIT takes a record's fields for
 * constants, so a step compiles to a few loads, a compare and a store.
 *
 * @param wordOffset in the object's <em>base</em>, which is itself or its cell
 * @param countHolderOffset of the atomic that the count is in, or 0 if it is in the object
 * @param countOffset of a plain {@code int} count, or 0 if the count is of another kind
 * @param cells null if the class has the ledger's fields; else the cells that were used last
 * @param all the {@link Transitions} by state and step
 * @param usual each site's usual one. Its place does not depend on the state, so the processor need
 *     not wait for one step before it fetches the next.
 */
@SuppressWarnings("ArrayRecordComponent") // The ledger's own tables, which it goes on filling.
public record Counted(
    int wordOffset,
    int lifeOffset,
    int countHolderOffset,
    int countOffset,
    @Nullable PhantomReference<Object> @Nullable [] cells,
    long[] all,
    long[] usual) {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** Takes a site's step if the tables have it, and says whether it did. So do the next three. */
  @ForceInline
  boolean takeAtSite(Object object, int site) {
    Object base = base(object);
    if (base == null) {
      return false;
    }
    long word = UNSAFE.getLong(base, wordOffset);
    int key = Transitions.keyHere(word, site);
    long entry = usual[site & (Transitions.SIZE - 1)];
    if ((int) entry != key) {
      entry = all[Transitions.slot(key, site)];
      if ((int) entry != key) {
        return false;
      }
    }
    UNSAFE.putLong(base, wordOffset, word ^ (entry >>> 32));
    return true;
  }

  @ForceInline
  boolean take(Object object, int step) {
    Object base = base(object);
    return base != null && takeIn(base, step);
  }

  @ForceInline
  boolean takeIfAlive(Object object, int step) {
    Object base = base(object);
    return base != null && (UNSAFE.getLong(base, wordOffset) & 1) == 0 && takeIn(base, step);
  }

  /** A record has to hear of the death, even if a race has written over the word's mark. */
  @ForceInline
  boolean takeDeath(Object object) {
    Object base = base(object);
    return base != null
        && UNSAFE.getReference(base, lifeOffset) == null
        && takeIn(base, Op.DEATH_STEP);
  }

  @ForceInline
  private boolean takeIn(Object base, int step) {
    long word = UNSAFE.getLong(base, wordOffset);
    int key = Transitions.keyHere(word, 0);
    long entry = all[Transitions.slot(key, step)];
    if ((int) entry != key) {
      return false;
    }
    UNSAFE.putLong(base, wordOffset, word ^ (entry >>> 32));
    return true;
  }

  /** The count, or -1 if it is not a plain {@code int}. */
  @ForceInline
  int count(Object object) {
    Object holder =
        countHolderOffset == 0 ? object : UNSAFE.getReference(object, countHolderOffset);
    return countOffset == 0 || holder == null ? -1 : UNSAFE.getIntOpaque(holder, countOffset);
  }

  /** Null if finding it takes a search. */
  @ForceInline
  private @Nullable Object base(Object object) {
    return cells == null ? object : Headers.recentCell(cells, object);
  }
}
