package dev.refscope;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A strong pointer: it owns one count on its object until it is closed.
 *
 * <pre>{@code
 * try (Sp<Texture> texture = Sp.of(new Texture())) {
 *   cached = texture.copy(); // a second owner, to be closed in its turn
 * }
 * }</pre>
 *
 * <p>Assigning an {@code Sp} to another variable takes no count; {@link #copy} does. Give each
 * thread its own copy: an {@code Sp} must not be changed while another thread uses it.
 *
 * <p>Ownership crosses to and from manual code in three ways: {@link #get} borrows, {@link
 * #handOut} gives the caller a count of its own, and {@link #adopt} takes one over.
 *
 * @param <T> the class of the object
 */
@RefCounted(handle = true)
public final class Sp<T extends Counted> implements AutoCloseable {
  private static final VarHandle TARGET =
      Fields.handle(MethodHandles.lookup(), "target", Counted.class);

  @Strong private @Nullable T target;

  @SuppressWarnings("UnusedVariable") // The agent reads it.
  @Count
  private int held;

  private enum Source {
    RETAIN,
    PROMOTE,
    ADOPT
  }

  private Sp(@Nullable T object, Source source) {
    if (object == null || (source == Source.PROMOTE && !object.promote(this))) {
      return;
    }
    if (source == Source.RETAIN) {
      object.acquire(this);
    }
    target = object;
    held = 1;
  }

  /**
   * Returns a pointer with a new count on {@code object}, or an empty one for null. A new {@link
   * RefObject} already has a count, so it usually wants {@link #adopt}.
   *
   * @throws IllegalStateException if the object is destroyed
   */
  public static <T extends Counted> Sp<T> of(@Nullable T object) {
    return new Sp<>(object, Source.RETAIN);
  }

  /** Returns a pointer to nothing, which {@link #set} can fill. */
  public static <T extends Counted> Sp<T> empty() {
    return of(null);
  }

  /**
   * Returns a pointer that takes over a count that the caller owns, and must no longer release. The
   * count does not change.
   *
   * @throws IllegalStateException if the object has no count
   */
  public static <T extends Counted> Sp<T> adopt(T object) {
    if (object.owners() == 0) {
      throw object.misuse("adopt a count of");
    }
    return new Sp<>(object, Source.ADOPT);
  }

  static <T extends Counted> Sp<T> promoted(@Nullable T object) {
    return new Sp<>(object, Source.PROMOTE);
  }

  /**
   * Borrows the object, which stays valid while this pointer holds it. The count does not change.
   *
   * @throws IllegalStateException if this pointer is empty
   */
  public T get() {
    T object = target;
    if (object == null) {
      throw new IllegalStateException(
          "This Sp is empty: it was closed, autoreleased or never set, or its promotion failed");
    }
    return object;
  }

  /** Returns whether this pointer holds nothing, as after {@link #close} or a failed promotion. */
  public boolean isEmpty() {
    return target == null;
  }

  /** Returns another pointer to the same object, with a count of its own. */
  public Sp<T> copy() {
    return of(target);
  }

  /**
   * Returns the object with a new count, which the caller must release. This pointer keeps its own.
   *
   * @throws IllegalStateException if this pointer is empty
   */
  public T handOut() {
    T object = get();
    object.acquire(null);
    return object;
  }

  /**
   * Points at {@code object}, or at nothing for null. The new count is taken before the old one is
   * dropped, so setting the same object again is safe.
   *
   * @throws IllegalStateException if the object is destroyed
   */
  public void set(@Nullable T object) {
    if (object != null) {
      object.acquire(this);
    }
    Counted old = (Counted) TARGET.getAndSet(this, (Counted) object);
    if (old != null) {
      vacate();
    }
    if (object != null) {
      occupy();
    }
    if (old != null) {
      old.drop(this);
    }
  }

  /**
   * Moves this pointer's count to this thread's innermost {@link AutoreleasePool}, and leaves the
   * pointer empty.
   *
   * @return the object, which stays valid until that pool is closed
   * @throws IllegalStateException if this pointer is empty, or no pool is open
   */
  public T autorelease() {
    T object = AutoreleasePool.autorelease(get());
    target = null;
    vacate();
    return object;
  }

  /** Drops the count and leaves this pointer empty. Closing again does nothing. */
  @Override
  public void close() {
    set(null);
  }

  @Release
  private void vacate() {
    held = 0;
  }

  @Reuse
  private void occupy() {
    held = 1;
  }
}
