package dev.refscope.hooks;

import java.lang.ref.PhantomReference;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Reads an identity hash out of an object's header, because asking for one that is not there yet is
 * a call into the JVM. What a locked or unknown header gives is only a miss.
 */
public final class Headers {
  /** The first places among the recent cells go by identity hash. */
  public static final int HASH_SLOTS = 1 << 14;

  /** The rest hold each thread's newest, far enough apart not to share a card of the collector. */
  public static final int ALL_SLOTS = 2 * HASH_SLOTS;

  private static final int SLOTS_PER_THREAD = 128;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int UNKNOWN = 0;
  private static final int HASH_SHIFT = findHash();

  private Headers() {}

  /** The object's cell if it is among these recent ones. */
  @ForceInline
  public static <C extends PhantomReference<Object>> @Nullable C recentCell(
      @Nullable C[] cells, Object object) {
    int hash = hashBits(object, HASH_SHIFT);
    C cell = cells[hash != 0 ? hash & (HASH_SLOTS - 1) : newbornSlot()];
    return cell != null && cell.refersTo(object) ? cell : null;
  }

  @ForceInline
  public static int newbornSlot() {
    return HASH_SLOTS + (((int) Transitions.threadId() * SLOTS_PER_THREAD) & (HASH_SLOTS - 1));
  }

  /** False only if nobody has asked for the object's identity hash, which is never 0. */
  public static boolean mayHaveHash(Object object) {
    long lockBits = UNSAFE.getLong(object, 0L) & 7;
    return HASH_SHIFT == UNKNOWN || lockBits != 1 || hashBits(object, HASH_SHIFT) != 0;
  }

  @ForceInline
  private static int hashBits(Object object, int shift) {
    return (int) (UNSAFE.getLong(object, 0L) >>> shift) & Integer.MAX_VALUE;
  }

  private static int findHash() {
    Object sample = new Object();
    int hash = System.identityHashCode(sample);
    for (int shift = 1; shift <= Integer.SIZE; shift++) {
      if (hashBits(sample, shift) == hash) {
        return shift;
      }
    }
    return UNKNOWN;
  }
}
