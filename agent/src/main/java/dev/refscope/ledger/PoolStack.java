package dev.refscope.ledger;

import dev.refscope.finding.Tap;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The autorelease pools that one thread has open. Only that thread changes it while it lives. */
final class PoolStack {
  /** One open pool. Mutable, since it counts what it is given. */
  static final class Pool {
    final @Nullable Object token;
    final int family;
    final @Nullable Step site;
    final List<Place> stack;
    final Tap.@Nullable PoolSpan span = Taps.poolOpened();
    final @Nullable Object actor = Births.actor(null);
    boolean reported;
    long objects;
    long highWater;
    String objectClass = "";

    Pool(@Nullable Object token, int family, @Nullable Step site, List<Place> stack) {
      this.token = token;
      this.family = family;
      this.site = site;
      this.stack = stack;
    }

    /** Where it was opened, innermost frame first. */
    List<Place> openedAt() {
      return site == null ? stack : List.of(site.site().place());
    }
  }

  final long threadId;
  final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());
  final String threadName = Thread.currentThread().getName();
  final List<Pool> open = new ArrayList<>(2);

  /** The site that is about to open a pool. */
  @Nullable Step pushSite;

  private long pending;

  PoolStack(long threadId) {
    this.threadId = threadId;
  }

  void add(Object object) {
    Pool innermost = open.get(open.size() - 1);
    if (innermost.objects++ == 0) {
      innermost.objectClass = object.getClass().getName();
    }
    innermost.highWater = Math.max(innermost.highWater, ++pending);
  }

  /**
   * The depth of the innermost pool of a family that has this token, or any; -1 if none is open.
   */
  int find(int family, @Nullable Object token, boolean anyToken) {
    for (int depth = open.size() - 1; depth >= 0; depth--) {
      Pool pool = open.get(depth);
      if (pool.family == family && (anyToken || isSameToken(pool.token, token))) {
        return depth;
      }
    }
    return -1;
  }

  @SuppressWarnings("ReferenceEquality") // The application's own equals must not run.
  private static boolean isSameToken(@Nullable Object one, @Nullable Object other) {
    return one == other || ((one instanceof Integer || one instanceof Long) && one.equals(other));
  }

  /** Closes the pool at this depth, and those of its family inside it. */
  void close(int depth) {
    int family = open.get(depth).family;
    for (int at = open.size() - 1; at >= depth; at--) {
      Pool pool = open.get(at);
      if (pool.family == family) {
        open.remove(at);
        pending -= pool.objects;
        if (at > 0) {
          open.get(at - 1).highWater = Math.max(open.get(at - 1).highWater, pool.highWater);
        }
        if (pool.span != null) {
          pool.span.drained(
              pool.site == null ? "" : pool.site.site().place().toString(),
              at + 1,
              pool.objects,
              pool.highWater);
        }
      }
    }
  }
}
