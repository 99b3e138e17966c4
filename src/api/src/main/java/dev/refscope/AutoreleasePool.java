package dev.refscope;

import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A scope that releases, when it closes, the counts given to it. It lets a method return an object
 * that the caller may use for a while and need not release.
 *
 * <pre>{@code
 * Tile render() { return Sp.of(new Tile()).autorelease(); }
 *
 * try (AutoreleasePool pool = AutoreleasePool.push()) {
 *   show(render());
 * } // the tile is released here
 * }</pre>
 *
 * <p>Pools nest, and each thread has its own stack of them. Open a pool inside a long loop, or the
 * loop's objects pile up until it ends.
 */
public final class AutoreleasePool implements AutoCloseable {
  private static final ThreadLocal<ThreadPools> POOLS = ThreadLocal.withInitial(ThreadPools::new);

  private final ThreadPools pools;
  private final @Nullable AutoreleasePool outer;
  private final int depth;

  /** The number of pending releases that belong to outer pools. */
  private final long boundary;

  private boolean drained;

  private static final class ThreadPools {
    final Thread thread = Thread.currentThread();
    final PendingReleases pending = new PendingReleases();
    @Nullable AutoreleasePool innermost;
  }

  private AutoreleasePool(ThreadPools pools) {
    this.pools = pools;
    outer = pools.innermost;
    depth = outer == null ? 1 : outer.depth + 1;
    boundary = pools.pending.size();
  }

  /** Opens a pool inside those that this thread has open. The same thread must close it. */
  @PoolPush
  public static AutoreleasePool push() {
    ThreadPools pools = POOLS.get();
    AutoreleasePool pool = new AutoreleasePool(pools);
    pools.innermost = pool;
    return pool;
  }

  /** Runs {@code task} in a pool of its own. */
  @SuppressWarnings("try") // The pool is used through the thread.
  public static void run(Runnable task) {
    try (AutoreleasePool unused = push()) {
      task.run();
    }
  }

  /** Returns a run loop: an executor that gives each task a pool, and drains it after the task. */
  public static Executor perTask(Executor executor) {
    Objects.requireNonNull(executor, "executor");
    return task -> {
      Objects.requireNonNull(task, "task");
      executor.execute(() -> run(task));
    };
  }

  /**
   * Gives one of the caller's counts on {@code object} to this thread's innermost pool.
   *
   * @return the object
   * @throws IllegalStateException if no pool is open, or no count is left
   */
  public static <T extends Counted> T autorelease(T object) {
    if (object.owners() == 0) {
      object.drop(null); // Throws now, at the line at fault, and not in the drain.
    } else {
      defer(object, null);
    }
    return object;
  }

  /**
   * Gives one of the caller's counts on an object of another library to this thread's innermost
   * pool, as in {@code autorelease(buffer, ByteBuf::release)}.
   *
   * @return the object
   * @throws IllegalStateException if no pool is open
   */
  @SuppressWarnings("unchecked") // The function is only ever given this object.
  public static <T> T autorelease(T object, Consumer<? super T> release) {
    Objects.requireNonNull(object, "object");
    defer(object, (Consumer<Object>) Objects.requireNonNull(release, "release"));
    return object;
  }

  @Autorelease
  private static void defer(Object object, @Nullable Consumer<Object> release) {
    ThreadPools pools = POOLS.get();
    if (pools.innermost == null) {
      throw new IllegalStateException(
          "Cannot autorelease this "
              + object.getClass().getName()
              + ": no pool is open on "
              + pools.thread
              + ". Open one with AutoreleasePool.push(), or release the object directly");
    }
    pools.pending.add(object, release);
  }

  /** Returns how many pools this thread has open. */
  public static int depth() {
    AutoreleasePool innermost = POOLS.get().innermost;
    return innermost == null ? 0 : innermost.depth;
  }

  /** Returns how many releases wait in this thread's pools. */
  public static long pendingCount() {
    return POOLS.get().pending.size();
  }

  /** Returns the highest {@link #pendingCount} that this thread has had. */
  public static long highWaterMark() {
    return POOLS.get().pending.highWaterMark();
  }

  /** Returns how many pages this thread holds for pending releases, the spare one included. */
  public static int pageCount() {
    return POOLS.get().pending.pageCount();
  }

  /**
   * Releases, newest first, what waits in this pool and in the pools still open inside it, and what
   * those releases autorelease in turn. If releases throw, the drain goes on and the first
   * exception is thrown at its end. A pool that is already drained releases nothing.
   *
   * @throws IllegalStateException if another thread opened this pool
   */
  @PoolPop
  @Override
  public void close() {
    if (!pools.thread.equals(Thread.currentThread())) {
      throw new IllegalStateException(
          "Cannot close a pool on " + Thread.currentThread() + ": it belongs to " + pools.thread);
    }
    PendingReleases pending = pools.pending;
    Throwable failure = null;
    // A release may open or close pools, so the innermost one is looked up for each.
    while (!drained) {
      AutoreleasePool innermost = Objects.requireNonNull(pools.innermost);
      if (pending.size() == innermost.boundary) {
        innermost.drained = true;
        pools.innermost = innermost.outer;
        continue;
      }
      try {
        pending.releaseNewest();
      } catch (Throwable thrown) {
        failure = Failures.add(failure, thrown);
      }
    }
    Failures.<RuntimeException>rethrow(failure);
  }
}
