package dev.refscope;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * What the weak pointers to one object share. It outlives the object, and lets go of it at
 * destruction.
 */
final class Anchor {
  private static final VarHandle SHARES =
      Fields.handle(MethodHandles.lookup(), "shares", int.class);

  @Unowned private volatile @Nullable Counted target;

  /** One for each weak pointer, and one for all the owners of a {@link RefBase} together. */
  private volatile int shares;

  Anchor(Counted target) {
    this.target = target;
  }

  @Nullable Counted target() {
    return target;
  }

  void clear() {
    target = null;
  }

  int shares() {
    return shares;
  }

  void addShare() {
    SHARES.getAndAdd(this, 1);
  }

  void dropShare() {
    if ((int) SHARES.getAndAdd(this, -1) == 1) {
      Counted object = target;
      if (object != null) {
        object.weakCountFellToZero();
      }
    }
  }
}
