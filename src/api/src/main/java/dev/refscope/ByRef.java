package dev.refscope;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A variable that a scope shares with the {@link Block}s that capture it. All see one value, and
 * any of them may replace it.
 *
 * <pre>{@code
 * try (ByRef<Frame> latest = ByRef.of(first)) {
 *   onFrame = Block.copy(frame -> latest.set(frame));
 * } // the cell and its frame now live as long as onFrame
 * }</pre>
 *
 * <p>The cell retains a {@link Counted} value, and keeps its own copy of an {@link Sp} or a {@link
 * Wp}, until the value is replaced or the cell's last user is gone. Other values are only stored.
 *
 * @param <T> the type of the value
 */
public final class ByRef<T> extends Counted implements AutoCloseable {
  private static final VarHandle VALUE =
      Fields.handle(MethodHandles.lookup(), "value", Object.class);
  private static final VarHandle CLOSED =
      Fields.handle(MethodHandles.lookup(), "closed", boolean.class);

  @Strong private volatile @Nullable T value;

  @SuppressWarnings("UnusedVariable") // Used through CLOSED.
  private volatile boolean closed;

  private ByRef() {
    super(1);
  }

  /**
   * Declares a variable with a first value. The declaring scope must {@link #close} it.
   *
   * @throws IllegalStateException if the value is a destroyed object
   */
  public static <T> ByRef<T> of(@Nullable T value) {
    ByRef<T> cell = new ByRef<>();
    try {
      cell.set(value);
    } catch (Throwable failure) {
      cell.close();
      throw failure;
    }
    return cell;
  }

  /**
   * Borrows the value, which stays valid until it is replaced.
   *
   * @throws IllegalStateException if the cell's last user is gone
   */
  public @Nullable T get() {
    requireUsers("read");
    return value;
  }

  /**
   * Replaces the value. The new one is retained before the old one is released.
   *
   * @throws IllegalStateException if the cell's last user is gone, or the value is destroyed
   */
  public void set(@Nullable T newValue) {
    requireUsers("set");
    replace(Holdings.take(newValue, this));
  }

  /** Ends the declaring scope's share; blocks keep theirs. Closing again does nothing. */
  @Override
  public void close() {
    if (CLOSED.compareAndSet(this, false, true)) {
      drop(null);
    }
  }

  @Override
  void dispose() {
    replace(null);
  }

  private void replace(@Nullable Object kept) {
    Holdings.letGo(VALUE.getAndSet(this, kept), this);
  }

  private void requireUsers(String action) {
    if (owners() == 0) {
      throw misuse(action);
    }
  }
}
