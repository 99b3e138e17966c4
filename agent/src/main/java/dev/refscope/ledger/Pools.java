package dev.refscope.ledger;

import dev.refscope.hooks.Transitions;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows each thread's autorelease pools, and notes their misuse. */
public final class Pools {
  /** The ways to misuse a pool. */
  public enum Mistake {
    NO_POOL,
    WRONG_TOKEN,
    LEFT_OPEN,
    OUTLIVED_TEST
  }

  /**
   * One misuse.
   *
   * @param stack where it was made; for a pool left open, where that was opened
   * @param objects how many objects it hit
   * @param actor who made it, by the word of a {@link Births.Observer}
   */
  public record Misuse(
      Mistake mistake,
      List<Place> stack,
      String thread,
      String objectClass,
      long objects,
      @Nullable Object actor) {}

  private static final int MAX_WAITING = 4096;

  /** Stacks taken for pools that a library opens, which have no site. */
  private static final AtomicInteger STACKS_LEFT = new AtomicInteger(200);

  // By thread id: a thread-local would keep the agent's classes alive after a detach.
  private static final Map<Long, PoolStack> STACKS = new ConcurrentHashMap<>();
  private static final @Nullable PoolStack[] RECENT = new PoolStack[1024];
  private static final Map<Integer, String> TOKEN_CLASSES = new ConcurrentHashMap<>();
  private static final Queue<Misuse> WAITING = new LinkedBlockingQueue<>(MAX_WAITING);

  private static volatile boolean sawEveryPool;

  /** Set once a hook has failed, since a push or a pop may have gone unseen. */
  private static volatile boolean lostTrack;

  private Pools() {}

  static void loseTrack() {
    lostTrack = true;
  }

  /** Says that no pool is older than the agent, although that was loaded late. */
  public static void assumeNoneOlder() {
    sawEveryPool = true;
  }

  /** Notes a misuse if this thread still has a pool open that it opened for this actor. */
  public static void expectClosed(Object actor) {
    PoolStack stack = STACKS.get(Transitions.threadId());
    if (stack != null) {
      leftOpen(Mistake.OUTLIVED_TEST, stack, pool -> actor.equals(pool.actor), WAITING);
    }
  }

  /** The misuses since the last call, with the threads that have ended with a pool open. */
  public static List<Misuse> takeMisuses() {
    List<Misuse> misuses = new ArrayList<>();
    for (int left = WAITING.size(); left > 0; left--) {
      misuses.add(WAITING.remove());
    }
    for (PoolStack stack : STACKS.values()) {
      Thread thread = stack.thread.get();
      if (thread == null || !thread.isAlive()) {
        remove(stack);
        leftOpen(Mistake.LEFT_OPEN, stack, pool -> !pool.reported, misuses);
      }
    }
    return misuses;
  }

  /** Blames the outermost pool, since closing it would have drained the others. */
  private static void leftOpen(
      Mistake mistake, PoolStack stack, Predicate<PoolStack.Pool> which, Collection<Misuse> to) {
    List<PoolStack.Pool> pools = stack.open.stream().filter(which).toList();
    if (pools.isEmpty() || lostTrack || to.size() >= MAX_WAITING) {
      return;
    }
    long objects = 0;
    String objectClass = "";
    for (PoolStack.Pool pool : pools) {
      pool.reported = true;
      objects += pool.objects;
      objectClass = objectClass.isEmpty() ? pool.objectClass : objectClass;
    }
    PoolStack.Pool outermost = pools.get(0);
    to.add(
        new Misuse(
            mistake,
            outermost.openedAt(),
            stack.threadName,
            objectClass,
            objects,
            outermost.actor));
  }

  static void aboutToPush(int site) {
    current().pushSite = Steps.find(site);
  }

  static void pushed(@Nullable Object token, int family) {
    PoolStack stack = current();
    Step site = stack.pushSite;
    stack.pushSite = null;
    boolean sampled = site == null && STACKS_LEFT.get() > 0 && STACKS_LEFT.decrementAndGet() >= 0;
    stack.open.add(new PoolStack.Pool(token, family, site, sampled ? Stacks.current() : List.of()));
    if (token != null && !TOKEN_CLASSES.containsKey(family)) {
      TOKEN_CLASSES.put(family, token.getClass().getName());
    }
  }

  static void popped(@Nullable Object token, int family, @Nullable Throwable thrown) {
    PoolStack stack = current();
    int depth = stack.find(family, token, false);
    if (depth < 0
        && (token == null || !token.getClass().getName().equals(TOKEN_CLASSES.get(family)))) {
      depth = stack.find(family, null, true);
    }
    if (depth >= 0) {
      stack.close(depth);
    } else {
      misused(Mistake.WRONG_TOKEN, token, thrown);
    }
    dropIfIdle(stack);
  }

  static void autoreleased(Object object, @Nullable Throwable thrown) {
    PoolStack stack = current();
    Ledger.step(object, Steps.id(Action.AUTORELEASE, 1));
    if (stack.open.isEmpty()) {
      misused(Mistake.NO_POOL, object, thrown);
      dropIfIdle(stack);
    } else if (thrown == null) {
      stack.add(object);
    }
  }

  private static void misused(
      Mistake mistake, @Nullable Object subject, @Nullable Throwable thrown) {
    // A pool may be older than the agent. Then only its own refusal is proof.
    if ((thrown != null || (!lostTrack && (sawEveryPool || !Wiring.get().late())))
        && WAITING.size() < MAX_WAITING) {
      WAITING.offer(
          new Misuse(
              mistake,
              Stacks.current(),
              Thread.currentThread().getName(),
              subject == null ? "" : subject.getClass().getName(),
              1,
              Births.actor(null)));
    }
  }

  private static PoolStack current() {
    long threadId = Transitions.threadId();
    int place = (int) threadId & (RECENT.length - 1);
    PoolStack stack = RECENT[place];
    if (stack == null || stack.threadId != threadId) {
      stack = STACKS.computeIfAbsent(threadId, PoolStack::new);
      RECENT[place] = stack;
    }
    return stack;
  }

  /** There may be millions of virtual threads, so theirs are not kept until the next scan. */
  private static void dropIfIdle(PoolStack stack) {
    if (stack.open.isEmpty() && Lanes.isVirtual(Thread.currentThread())) {
      remove(stack);
    }
  }

  private static void remove(PoolStack stack) {
    STACKS.remove(stack.threadId);
    RECENT[(int) stack.threadId & (RECENT.length - 1)] = null;
  }
}
