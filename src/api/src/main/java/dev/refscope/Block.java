package dev.refscope;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lambda that owns what it captures. A plain lambda holds no counts, so the objects that it uses
 * may be destroyed before it runs; a block keeps them until its own last release.
 *
 * <pre>{@code
 * Block<Runnable> block = Block.copy(() -> page.print()); // retains page
 * executor.execute(() -> {
 *   try {
 *     block.get().run();
 *   } finally {
 *     block.release(); // releases page
 *   }
 * });
 * }</pre>
 *
 * <p>A block retains each {@link Counted} that the lambda captures directly, {@code this} included.
 * It gets its own copy of each captured {@link Sp} and {@link Wp}, strong or weak as the original,
 * so the scope around it closes its pointers as usual. It does not look inside collections or other
 * lambdas, and does not retain the counted objects of other libraries.
 *
 * <p>An object that stores a block that captured it is a retain cycle. Capture a {@code Wp}
 * instead, or release the block and clear the field before the object's last release.
 *
 * @param <F> the lambda's functional interface
 */
public final class Block<F> extends RefObject {
  @Strong private @Nullable F body;
  @Strong private final @Nullable Object[] retained;

  private Block(F lambda, int captures) {
    body = lambda;
    retained = new Object[captures];
    if (isGlobal()) {
      markImmortal();
    }
  }

  /**
   * Copies a lambda into a block with count 1. A lambda that captures nothing gives a global block,
   * on which copy, retain and release do nothing.
   *
   * <p>An instance of a class may stand in for the lambda, and its fields are then the captures.
   * Such an instance cannot be copied, so its code goes on using the original pointers.
   *
   * @throws IllegalArgumentException if the lambda's package is not open to this library
   * @throws IllegalStateException if the lambda captures a destroyed object
   */
  public static <F> Block<F> copy(F lambda) {
    Objects.requireNonNull(lambda, "lambda");
    @Nullable Object[] captured =
        lambda instanceof Counted ? new Object[] {lambda} : Captures.of(lambda).read(lambda);
    Block<F> block = new Block<>(lambda, captured.length);
    try {
      block.take(lambda, captured);
    } catch (Throwable failure) {
      Failures.undoAfter(failure, block::release);
      throw failure;
    }
    return block;
  }

  /** Copies what is already a block, which only raises its count. */
  public static <F> Block<F> copy(Block<F> block) {
    return block.retain();
  }

  private void take(F lambda, @Nullable Object[] captured) {
    boolean copiedPointer = false;
    for (int i = 0; i < captured.length; i++) {
      boolean pointer = Holdings.isPointer(captured[i]);
      if (pointer || captured[i] instanceof Counted) {
        captured[i] = Holdings.take(captured[i], this);
        retained[i] = captured[i];
        copiedPointer |= pointer;
      }
    }
    if (copiedPointer) {
      body = Captures.of(lambda).rebuild(lambda, captured);
    }
  }

  /**
   * Returns the lambda, to be called while the caller has a count on this block.
   *
   * @throws IllegalStateException if the block is destroyed
   */
  public F get() {
    F lambda = body;
    if (lambda == null) {
      throw misuse("call");
    }
    return lambda;
  }

  /** Returns whether the lambda captures nothing, so that this block is never destroyed. */
  public boolean isGlobal() {
    return retained.length == 0;
  }

  @Override
  public Block<F> retain() {
    super.retain();
    return this;
  }

  @Override
  public Block<F> autorelease() {
    return AutoreleasePool.autorelease(this);
  }

  @Override
  void acquire(@Nullable Object holder) {
    if (!isGlobal()) {
      super.acquire(holder);
    }
  }

  @Override
  boolean promote(Object holder) {
    return isGlobal() || super.promote(holder);
  }

  @Override
  void drop(@Nullable Object holder) {
    if (!isGlobal()) {
      super.drop(holder);
    }
  }

  @Override
  protected void dealloc() {
    body = null;
    Throwable failure = null;
    for (int i = retained.length - 1; i >= 0; i--) {
      Object kept = retained[i];
      retained[i] = null;
      try {
        Holdings.letGo(kept, this);
      } catch (Throwable thrown) {
        failure = Failures.add(failure, thrown);
      }
    }
    Failures.<RuntimeException>rethrow(failure);
  }
}
