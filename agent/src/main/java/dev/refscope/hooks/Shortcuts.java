package dev.refscope.hooks;

import java.lang.ref.PhantomReference;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * The way from a value to its word, in tables that the JIT folds to constants once an element is
 * filled. Each class in them has an id. Like {@link Transitions} it is copied into {@code
 * java.lang}, and the original shares the copy's arrays.
 */
@SuppressWarnings("MutablePublicArray") // The original reads them from the copy.
public final class Shortcuts {
  public static final int MAX_IDS = 4096;

  /** The id that no value has, for a site with no shortcut. Real ones follow it. */
  public static final int NONE = 1;

  public static final int MAX_FORWARDS = 3;

  private static final long LOW_HALF = 0xFFFF_FFFFL;
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  /** Only classes that can never be unloaded, since these tables live as long as the JVM. */
  @Stable
  public static final Class<?>[] CLASSES = (Class<?>[]) shared("CLASSES", new Class<?>[MAX_IDS]);

  /** For a counting class, the offsets of its word and record; negated if those are in a cell. */
  @Stable public static final long[] LAYOUTS = (long[]) shared("LAYOUTS", new long[MAX_IDS]);

  /** For one with a plain {@code int} count, its offset, under that of the atomic it may be in. */
  @Stable public static final long[] COUNTS = (long[]) shared("COUNTS", new long[MAX_IDS]);

  /** For a view, the offset of its field, under the id of what is usually there. Else -1. */
  @Stable public static final long[] FORWARDS = (long[]) shared("FORWARDS", new long[MAX_IDS]);

  /** For each site, the id of the class that it saw first. */
  @Stable public static final short[] HINTS = (short[]) shared("HINTS", new short[1 << 16]);

  /** The cells that were used last, by their objects' identity hashes. */
  public static final @Nullable Object[] CELLS = (Object[]) shared("CELLS", new Object[1 << 14]);

  static {
    CLASSES[NONE] = Void.class;
    FORWARDS[NONE] = -1;
  }

  private Shortcuts() {}

  /** Takes a site's step if the value is of the kind that the site usually sees. */
  @ForceInline
  public static boolean takeAtSite(@Nullable Object value, int site) {
    int id = HINTS[site & (HINTS.length - 1)];
    // Written out, because the JIT folds the tables before it would unroll a loop.
    Object at = follow(value, id);
    id = next(id);
    at = follow(at, id);
    id = next(id);
    at = follow(at, id);
    id = next(id);
    Class<?> counting = CLASSES[id];
    if (at == null || counting == null || !counting.isInstance(at)) {
      return false;
    }
    Object base = base(at, id);
    return base != null && Transitions.takeUsual(base, layout(id), site);
  }

  /** Where a counted object has its word, or null if that takes a search. */
  @ForceInline
  public static @Nullable Object base(Object object, int id) {
    return LAYOUTS[id] > 0 ? object : LAYOUTS[id] == 0 ? null : recentCell(object);
  }

  @ForceInline
  public static long layout(int id) {
    return LAYOUTS[id] > 0 ? LAYOUTS[id] : -LAYOUTS[id];
  }

  /** The count of an object whose class is in {@link #COUNTS}; else -1. */
  @ForceInline
  public static int count(Object object, int id) {
    long path = COUNTS[id];
    Object holder =
        path <= 0 ? null : path >>> 32 == 0 ? object : UNSAFE.getReference(object, path >>> 32);
    return holder == null ? -1 : UNSAFE.getIntOpaque(holder, path & LOW_HALF);
  }

  @ForceInline
  @SuppressWarnings("unchecked") // Only cells are put there.
  public static @Nullable Object recentCell(Object object) {
    PhantomReference<Object> cell =
        (PhantomReference<Object>) CELLS[System.identityHashCode(object) & (CELLS.length - 1)];
    return cell != null && cell.refersTo(object) ? cell : null;
  }

  public static void describeCounting(int id, Class<?> type, long layout, long countPath) {
    LAYOUTS[id] = layout;
    FORWARDS[id] = -1;
    UNSAFE.storeFence();
    COUNTS[id] = countPath == 0 ? -1 : countPath;
    CLASSES[id] = isPermanent(type) ? type : Void.class;
  }

  public static void describeView(int id, Class<?> type, long offset, int nextId) {
    CLASSES[id] = isPermanent(type) ? type : Void.class;
    FORWARDS[id] = ((long) nextId << 32) | offset;
  }

  public static boolean hasHint(int site) {
    return HINTS[site & (HINTS.length - 1)] != 0;
  }

  public static synchronized void hint(int site, int id) {
    UNSAFE.storeFence();
    if (!hasHint(site)) {
      HINTS[site & (HINTS.length - 1)] = (short) id;
    }
  }

  @ForceInline
  private static @Nullable Object follow(@Nullable Object value, int id) {
    if (FORWARDS[id] <= 0) {
      return value;
    }
    return value != null && value.getClass() == CLASSES[id]
        ? UNSAFE.getReference(value, FORWARDS[id] & LOW_HALF)
        : null;
  }

  @ForceInline
  private static int next(int id) {
    return FORWARDS[id] <= 0 ? id : (int) (FORWARDS[id] >>> 32);
  }

  private static boolean isPermanent(Class<?> type) {
    return ClassLoader.getSystemClassLoader().equals(type.getClassLoader());
  }

  private static Object shared(String field, Object fresh) {
    return Transitions.shared(Shortcuts.class, field, fresh);
  }
}
