package dev.refscope.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Every step by its id. Woven code and the ledger pass only ids. */
public final class Steps {
  /** Larger amounts are recorded as this one; the real count is read from the object. */
  public static final int MAX_AMOUNT = 16;

  /** Ids below this are the steps without a site, and the threads. */
  public static final int FIRST_SITE = 1024;

  /** Ids have to fit into an entry of the ledger's table. */
  public static final int ID_BITS = 28;

  private static final int FIRST_THREAD = 512;
  private static final int MAX_SITES = 1 << 20;
  private static final Step[] FIXED = new Step[FIRST_SITE];
  private static final Map<String, Integer> THREAD_IDS = new ConcurrentHashMap<>();
  private static final AtomicReferenceArray<String> THREAD_NAMES =
      new AtomicReferenceArray<>(FIRST_SITE - FIRST_THREAD);
  private static final List<WovenMethod> METHODS = new ArrayList<>();

  private static volatile Step[] sites = new Step[256];
  private static int firstId = FIRST_SITE;
  private static int siteCount;

  static {
    for (Action action : EnumSet.range(Action.BORN, Action.USE_AFTER_RELEASE)) {
      for (int amount = 1; amount <= MAX_AMOUNT; amount++) {
        FIXED[id(action, amount)] = new Step(id(action, amount), action, amount, null);
      }
    }
    for (int id = FIRST_THREAD; id < FIRST_SITE; id++) {
      FIXED[id] = new Step(id, Action.THREAD, 1, null);
    }
    THREAD_NAMES.set(0, "another thread");
  }

  private Steps() {}

  /** The id of a step without a site. */
  @SuppressWarnings("EnumOrdinal") // Ids never leave this JVM.
  public static int id(Action action, int amount) {
    return action.ordinal() * MAX_AMOUNT + Math.min(amount, MAX_AMOUNT);
  }

  public static Step of(Action action) {
    return FIXED[id(action, 1)];
  }

  /** The step, or null for an id that code woven by an earlier attach still passes. */
  public static @Nullable Step find(int id) {
    if (id < FIRST_SITE) {
      return FIXED[id];
    }
    Step[] known = sites;
    return id < firstId || id - firstId >= known.length ? null : known[id - firstId];
  }

  /** Starts the ids of sites after those that an earlier attach used. */
  public static synchronized void startAt(int id) {
    firstId = Math.max(id, FIRST_SITE);
  }

  public static synchronized int nextId() {
    return firstId + siteCount;
  }

  public static synchronized Step add(Action action, Site site) {
    if (siteCount >= MAX_SITES || nextId() >= 1 << ID_BITS) {
      throw new IllegalStateException("more than " + MAX_SITES + " sites");
    }
    Step step = new Step(nextId(), action, 1, site);
    Step[] known = siteCount < sites.length ? sites : Arrays.copyOf(sites, 2 * siteCount);
    known[siteCount++] = step;
    sites = known;
    site.method().steps().add(step);
    return step;
  }

  /** Makes a method whose steps are all there visible to blame. */
  public static synchronized void publish(WovenMethod method) {
    METHODS.add(method);
  }

  /** The methods published after the first {@code known} ones. */
  public static synchronized List<WovenMethod> methodsAfter(int known) {
    return new ArrayList<>(METHODS.subList(known, METHODS.size()));
  }

  /** The step onto a thread. Threads whose names differ only in numbers share one. */
  public static int thread(String name) {
    String pattern = withStars(name);
    Integer id = THREAD_IDS.get(pattern);
    if (id == null) {
      id = addThread(pattern, name);
    }
    if (id != FIRST_THREAD && !name.equals(THREAD_NAMES.get(id - FIRST_THREAD))) {
      THREAD_NAMES.set(id - FIRST_THREAD, pattern);
    }
    return id;
  }

  /** The name of a thread step's thread, with stars for numbers if it stands for several. */
  public static String threadName(Step step) {
    return THREAD_NAMES.get(step.id() - FIRST_THREAD);
  }

  private static synchronized int addThread(String pattern, String name) {
    int id = FIRST_THREAD + 1 + THREAD_IDS.size();
    if (id >= FIRST_SITE) {
      return FIRST_THREAD;
    }
    THREAD_NAMES.set(id - FIRST_THREAD, name);
    return Objects.requireNonNullElse(THREAD_IDS.putIfAbsent(pattern, id), id);
  }

  private static String withStars(String name) {
    StringBuilder pattern = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      if (!Character.isDigit(name.charAt(at))) {
        pattern.append(name.charAt(at));
      } else if (at == 0 || !Character.isDigit(name.charAt(at - 1))) {
        pattern.append('*');
      }
    }
    return pattern.toString();
  }
}
