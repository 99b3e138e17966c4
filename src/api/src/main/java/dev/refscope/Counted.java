package dev.refscope;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * An object with a thread-safe count of its owners: anything that an {@link Sp} or a {@link Wp} can
 * point at, a {@link Block} retains, or an {@link AutoreleasePool} releases. To write one, extend
 * {@link RefBase} or {@link RefObject}.
 */
@RefCounted
public abstract class Counted {
  // A count above zero is the number of owners. Each state without owners is a wide band of
  // negative numbers, so that a retain can be a single fetch-and-add: if it finds no owner, it has
  // only moved the count within its band, and there is nothing to undo.
  private static final int BAND = 1 << 28;
  static final int NEVER_OWNED = -BAND;
  static final int RESTING = -2 * BAND;
  static final int REVIVING = -3 * BAND;
  static final int DEAD = -4 * BAND;
  static final int MAX_COUNT = 1 << 30;

  private static final VarHandle COUNT = Fields.handle(MethodHandles.lookup(), "count", int.class);
  private static final VarHandle ANCHOR =
      Fields.handle(MethodHandles.lookup(), "anchor", Anchor.class);

  @Count private volatile int count;
  @Unowned private volatile @Nullable Anchor anchor;

  Counted(int firstCount) {
    COUNT.setRelease(this, firstCount);
  }

  /** Takes a count for {@code holder}, or throws if the object is destroyed. */
  void acquire(@Nullable Object holder) {
    addCount(holder);
  }

  /** Takes a count on behalf of a weak pointer, if the object allows it. */
  boolean promote(Object holder) {
    return tryAddCount(holder);
  }

  /** Gives up the count of {@code holder}, or throws if no count is left. */
  void drop(@Nullable Object holder) {
    if (removeCount(holder) == DEAD) {
      Teardown.run(this, Counted::destroy);
    }
  }

  /** The state that the last release leads to. */
  int stateWithoutOwners() {
    return DEAD;
  }

  void weakCountFellToZero() {}

  /** Runs the destructor. */
  abstract void dispose();

  final void destroy() {
    Anchor shared = anchor;
    if (shared != null) {
      shared.clear();
    }
    dispose();
  }

  final int owners() {
    return Math.max(count, 0);
  }

  /** The number of owners if there are any, else one of the negative states. */
  final int state() {
    return stateOf(count);
  }

  final Anchor anchor() {
    Anchor existing = anchor;
    if (existing != null) {
      return existing;
    }
    Anchor created = new Anchor(this);
    Anchor raced = (Anchor) ANCHOR.compareAndExchange(this, (Anchor) null, created);
    if (raced != null) {
      return raced;
    }
    if (state() == DEAD) {
      created.clear(); // The destruction may have looked for an anchor too early.
    }
    return created;
  }

  /** Leaves a state without owners; false if the object is not in that state. */
  final boolean move(int from, int to) {
    for (int seen = count; stateOf(seen) == from; seen = count) {
      if (COUNT.compareAndSet(this, seen, to)) {
        return true;
      }
    }
    return false;
  }

  final IllegalStateException misuse(String action) {
    String reason =
        switch (state()) {
          case DEAD -> "its last count was released and it is destroyed";
          case NEVER_OWNED -> "it has never been owned";
          default -> "it has no count left";
        };
    return new IllegalStateException(
        "Cannot " + action + " this " + getClass().getName() + ": " + reason);
  }

  // The agent sees the count change through the methods below, and reads their holder argument.

  @Retain
  final void addCount(@Nullable Object holder) {
    if (!increment()) {
      throw misuse("retain");
    }
  }

  @Retain
  final boolean tryAddCount(@Nullable Object holder) {
    return increment();
  }

  @Retain
  final boolean tryFirstCount(@Nullable Object holder) {
    return move(NEVER_OWNED, 1);
  }

  /** Only for the thread that moved the object to {@link #REVIVING}. */
  @Reuse
  final void revive(@Nullable Object holder) {
    count = 1;
  }

  /** Returns the state that this release led to. */
  @Release
  final int removeCount(@Nullable Object holder) {
    while (true) {
      int seen = count;
      if (seen <= 0) {
        throw misuse("release");
      }
      int next = seen > 1 ? seen - 1 : stateWithoutOwners();
      if (COUNT.compareAndSet(this, seen, next)) {
        return next;
      }
    }
  }

  @Immortal
  final void markImmortal() {}

  private boolean increment() {
    int before = (int) COUNT.getAndAdd(this, 1);
    if (before > 0 && before < MAX_COUNT) {
      return true;
    }
    refuseIncrement(before);
    return false;
  }

  private void refuseIncrement(int before) {
    if (before > 0) {
      COUNT.getAndAdd(this, -1);
      throw new IllegalStateException(
          "Cannot retain this " + getClass().getName() + ": it has " + MAX_COUNT + " counts");
    }
    int state = stateOf(before);
    if (before - state > BAND / 2) {
      COUNT.compareAndSet(this, before + 1, state); // Refusals must not add up to the next band.
    }
  }

  private static int stateOf(int count) {
    return count > 0 ? count : count & -BAND;
  }
}
