package dev.refscope;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A weak pointer: it does not own its object, and so is the way to point back at an owner without
 * making a retain cycle. It gives access only through {@link #promote}.
 *
 * <pre>{@code
 * try (Sp<Window> window = weakWindow.promote()) {
 *   if (!window.isEmpty()) {
 *     window.get().repaint();
 *   }
 * }
 * }</pre>
 *
 * <p>A {@code Wp} holds a weak count, so it must be closed. It does not keep a destroyed object's
 * memory alive. Any number of threads may promote it at once.
 *
 * @param <T> the class of the object
 */
@RefCounted(handle = true)
public final class Wp<T extends Counted> implements AutoCloseable {
  private static final VarHandle ANCHOR =
      Fields.handle(MethodHandles.lookup(), "anchor", Anchor.class);

  @Unowned private volatile @Nullable Anchor anchor;

  @SuppressWarnings("UnusedVariable") // The agent reads it.
  @Count
  private int held;

  private Wp(@Nullable Anchor anchor) {
    if (anchor != null) {
      anchor.addShare();
      held = 1;
    }
    this.anchor = anchor;
  }

  /**
   * Returns a weak pointer to {@code object}, or to nothing for null.
   *
   * @throws IllegalStateException if the object is destroyed
   */
  public static <T extends Counted> Wp<T> of(@Nullable T object) {
    if (object != null && object.state() == Counted.DEAD) {
      throw object.misuse("point weakly at");
    }
    return new Wp<>(object == null ? null : object.anchor());
  }

  /** Returns another weak pointer to the same object, to be closed in its turn. */
  public Wp<T> copy() {
    return new Wp<>(anchor);
  }

  /**
   * Returns a strong pointer to the object. It is empty if the object is destroyed, if {@link
   * RefBase#onIncStrongAttempted} refuses, or if this pointer is closed.
   */
  @SuppressWarnings("unchecked") // The anchor came from a T.
  public Sp<T> promote() {
    Anchor shared = anchor;
    return Sp.promoted(shared == null ? null : (T) shared.target());
  }

  /** Drops the weak count. Closing again does nothing. */
  @Override
  public void close() {
    Anchor old = (Anchor) ANCHOR.getAndSet(this, (Anchor) null);
    if (old != null) {
      vacate();
      old.dropShare();
    }
  }

  @Release
  private void vacate() {
    held = 0;
  }
}
