package dev.refscope.ledger;

import dev.refscope.hooks.Transitions;
import dev.refscope.site.Steps;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Finds a thread's {@link Lane} without a thread-local, which costs every virtual thread memory.
 */
final class Lanes {
  private static final int OWNED = 4096;
  private static final int SHARED = 16;
  private static final Lane NOBODY = new Lane();
  private static final Lane[] TABLE = new Lane[OWNED];

  /** For virtual threads, and threads whose place in the table is taken. Used under their locks. */
  private static final Lane[] COMMON = new Lane[SHARED];

  private static final List<Lane> ALL = new CopyOnWriteArrayList<>();
  private static final int VIRTUAL_THREAD = Steps.thread("a virtual thread");

  static {
    Arrays.fill(TABLE, NOBODY);
    for (int i = 0; i < SHARED; i++) {
      COMMON[i] = new Lane();
      COMMON[i].restamp();
    }
    ALL.addAll(Arrays.asList(COMMON));
  }

  private Lanes() {}

  /** The lane at this thread's place, which is its own only if the ids are equal. */
  static Lane at(long threadId) {
    return TABLE[(int) threadId & (OWNED - 1)];
  }

  /** The current thread's own lane, or null if it has to use a {@link #common} one. */
  static @Nullable Lane own(long threadId) {
    Lane lane = at(threadId);
    if (lane.threadId == threadId) {
      return lane;
    }
    return isVirtual(Thread.currentThread()) ? null : claim(threadId);
  }

  static Lane common(long threadId) {
    return COMMON[(int) threadId & (SHARED - 1)];
  }

  /** The step onto the current thread. */
  static int threadStep() {
    Lane lane = own(Transitions.threadId());
    Thread thread = Thread.currentThread();
    return lane != null
        ? lane.threadStep
        : isVirtual(thread) ? VIRTUAL_THREAD : Steps.thread(thread.getName());
  }

  static List<Lane> all() {
    return ALL;
  }

  static boolean isVirtual(Thread thread) {
    return thread.getClass().getName().equals("java.lang.VirtualThread");
  }

  private static synchronized @Nullable Lane claim(long threadId) {
    Lane lane = at(threadId);
    if (lane.equals(NOBODY)) {
      lane = new Lane();
      ALL.add(lane);
      TABLE[(int) threadId & (OWNED - 1)] = lane;
    }
    return lane.claim(threadId) ? lane : null;
  }
}
