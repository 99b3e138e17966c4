package dev.refscope.hooks;

import java.lang.ref.WeakReference;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * One object on the way from a value to its word: a view, or at the end the counted object.
 *
 * @param lasting its class if that can never be unloaded, which lets the JIT fold the check
 * @param offset of the field that a view forwards to
 */
public record Hop(@Nullable Class<?> lasting, WeakReference<Class<?>> type, int offset) {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  public static Hop of(Class<?> type, int offset) {
    boolean lasts = ClassLoader.getSystemClassLoader().equals(type.getClassLoader());
    return new Hop(lasts ? type : null, new WeakReference<>(type), offset);
  }

  /** What the value forwards to, or null if it is not this view. A subclass may not forward. */
  @ForceInline
  @Nullable Object open(@Nullable Object value) {
    return value != null
            && (lasting != null ? value.getClass() == lasting : type.refersTo(value.getClass()))
        ? UNSAFE.getReference(value, offset)
        : null;
  }

  @ForceInline
  @Nullable Class<?> expected() {
    return lasting != null ? lasting : type.get();
  }
}
