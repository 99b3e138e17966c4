package dev.refscope;

import org.jspecify.annotations.Nullable;

/** How a {@link Block} or a {@link ByRef} keeps a value of any type. */
final class Holdings {
  private Holdings() {}

  static boolean isPointer(@Nullable Object value) {
    return value instanceof Sp<?> || value instanceof Wp<?>;
  }

  /** Retains a counted object, or copies a pointer. Returns what the holder must keep. */
  static @Nullable Object take(@Nullable Object value, Counted holder) {
    if (value instanceof Sp<?> strong) {
      return strong.copy();
    }
    if (value instanceof Wp<?> weak) {
      return weak.copy();
    }
    if (value instanceof Counted counted) {
      counted.acquire(holder);
    }
    return value;
  }

  /** Undoes {@link #take}, given its result. */
  static void letGo(@Nullable Object kept, Counted holder) {
    if (kept instanceof Sp<?> strong) {
      strong.close();
    } else if (kept instanceof Wp<?> weak) {
      weak.close();
    } else if (kept instanceof Counted counted) {
      counted.drop(holder);
    }
  }
}
