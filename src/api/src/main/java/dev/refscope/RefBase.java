package dev.refscope;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The base class of objects that are owned through strong pointers ({@link Sp}) and observed
 * through weak ones ({@link Wp}).
 *
 * <pre>{@code
 * final class Texture extends RefBase {
 *   private final long handle = gpuAllocate();
 *
 *   protected void onDestroy() { gpuFree(handle); }
 * }
 *
 * try (Sp<Texture> texture = Sp.of(new Texture())) {
 *   draw(texture.get());
 * } // onDestroy runs here, unless draw kept an Sp of its own
 * }</pre>
 *
 * <p>A new object has no owner, so give it to an {@code Sp} at once. The counts are thread-safe.
 * Callbacks run on the thread that changed the count, with no lock held, and a destruction sees all
 * that the former owners wrote.
 */
public abstract class RefBase extends Counted {
  private static final VarHandle LIFETIME =
      Fields.handle(MethodHandles.lookup(), "lifetime", Lifetime.class);

  private volatile Lifetime lifetime = Lifetime.STRONG;

  /** Creates an object that has never been owned. */
  protected RefBase() {
    super(NEVER_OWNED);
  }

  /**
   * Takes a strong count, and with it a weak one. An {@link Sp} does this for you.
   *
   * @param id names the holder; give the same to {@link #decStrong}, so that the agent can pair
   *     them
   * @throws IllegalStateException if the object is destroyed
   */
  public final void incStrong(@Nullable Object id) {
    acquire(id);
  }

  /**
   * Gives up a strong count, and with it a weak one.
   *
   * @param id what was given to {@link #incStrong}
   * @throws IllegalStateException if no strong count is left
   */
  public final void decStrong(@Nullable Object id) {
    drop(id);
  }

  /** Returns the number of owners, for tests and diagnosis: other threads may change it. */
  public final int strongCount() {
    return owners();
  }

  /** Returns the number of owners and weak pointers together, for tests and diagnosis. */
  public final int weakCount() {
    return anchor().shares() + Math.max(owners() - 1, 0);
  }

  /**
   * Lets the object outlive its owners; usually called in the constructor. This cannot be undone:
   * asking for a shorter lifetime than the present one has no effect.
   *
   * @throws IllegalStateException if the object is destroyed
   */
  public final void extendObjectLifetime(Lifetime wanted) {
    Objects.requireNonNull(wanted, "lifetime");
    if (state() == DEAD) {
      throw misuse("extend the lifetime of");
    }
    for (Lifetime seen = lifetime; wanted.compareTo(seen) > 0; seen = lifetime) {
      if (LIFETIME.compareAndSet(this, seen, wanted) && wanted == Lifetime.FOREVER) {
        markImmortal();
      }
    }
  }

  /**
   * Called when the object gets its first owner, unless that comes from {@link Wp#promote}. If it
   * throws, the count is given up again.
   */
  protected void onFirstRef() {}

  /** Called each time that the strong count falls to zero. */
  protected void onLastStrongRef() {}

  /** Called when the weak count falls to zero, unless the lifetime is {@link Lifetime#STRONG}. */
  protected void onLastWeakRef() {}

  /**
   * Decides whether {@link Wp#promote} may succeed while the object has no owner, unless the
   * lifetime is {@link Lifetime#STRONG}. Several threads may ask at once. The default is yes.
   */
  protected boolean onIncStrongAttempted() {
    return true;
  }

  /** The destructor: frees the resource and closes the pointers in fields. Runs exactly once. */
  protected void onDestroy() {}

  @Override
  final void acquire(@Nullable Object holder) {
    if (!tryAddCount(holder)) {
      acquireUnowned(holder);
    }
  }

  private void acquireUnowned(@Nullable Object holder) {
    Ownership taken = own(holder);
    if (taken == Ownership.REFUSED) {
      addCount(holder); // Throws, where the agent sees it.
    } else if (taken == Ownership.FIRST) {
      try {
        onFirstRef();
      } catch (Throwable failure) {
        Failures.undoAfter(failure, () -> drop(holder));
        throw failure;
      }
    }
  }

  @Override
  final boolean promote(Object holder) {
    if (tryAddCount(holder)) {
      return true;
    }
    boolean allowed = state() != DEAD && (lifetime == Lifetime.STRONG || onIncStrongAttempted());
    return allowed && own(holder) != Ownership.REFUSED;
  }

  private enum Ownership {
    FIRST,
    LATER,
    REFUSED
  }

  /** Takes a count on an object that had no owner a moment ago. */
  private Ownership own(@Nullable Object holder) {
    // The owners' weak share comes first, so that no owned object is ever without it.
    Anchor anchor = anchor();
    anchor.addShare();
    while (true) {
      int state = state();
      if (state == NEVER_OWNED && tryFirstCount(holder)) {
        return Ownership.FIRST;
      }
      if (state == RESTING && move(RESTING, REVIVING)) {
        revive(holder);
        return Ownership.LATER;
      }
      if (state == DEAD || (state > 0 && tryAddCount(holder))) {
        anchor.dropShare();
        return state == DEAD ? Ownership.REFUSED : Ownership.LATER;
      }
      Thread.onSpinWait();
    }
  }

  @Override
  final int stateWithoutOwners() {
    return lifetime == Lifetime.STRONG ? DEAD : RESTING;
  }

  @Override
  final void drop(@Nullable Object holder) {
    int state = removeCount(holder);
    if (state < 0) {
      Teardown.run(this, state == DEAD ? RefBase::dieWithLastOwner : RefBase::rest);
    }
  }

  private void dieWithLastOwner() {
    try {
      onLastStrongRef();
    } finally {
      try {
        destroy();
      } finally {
        anchor().dropShare();
      }
    }
  }

  private void rest() {
    try {
      onLastStrongRef();
    } finally {
      anchor().dropShare();
    }
  }

  @Override
  final void weakCountFellToZero() {
    if (lifetime == Lifetime.FOREVER) {
      Teardown.run(this, RefBase::onLastWeakRef);
    } else if (move(NEVER_OWNED, DEAD) || move(RESTING, DEAD)) {
      Teardown.run(this, RefBase::dieWithLastWeakPointer);
    }
  }

  private void dieWithLastWeakPointer() {
    try {
      if (lifetime == Lifetime.WEAK) {
        onLastWeakRef();
      }
    } finally {
      destroy();
    }
  }

  @Override
  final void dispose() {
    onDestroy();
  }
}
