package dev.refscope.hooks;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * All that woven code calls. This class is a template: {@link Bridge} defines a copy in {@code
 * java.lang}, where every loader and module sees it. It therefore names JDK types only.
 *
 * <p>Woven code can outlive the agent, so each hook works without one, and none lets anything out.
 */
public abstract class Hooks {
  /** Ids are not used again after a detach, since running methods may still pass the old ones. */
  public static int nextCounter = 1;

  public static int nextSite;

  /** Not volatile: a thread that sees it late loses only steps, which the ledger allows for. */
  public static @Nullable Hooks handler;

  protected Hooks() {}

  /** The hooks that are not worth a method of their own; {@code op} is an {@link Op}. */
  @DontInline
  public static void rare(
      @Nullable Object subject, @Nullable Throwable thrown, int op, int argument) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        hooks.onRare(subject, thrown, op, argument);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  @ForceInline
  public static void step(@Nullable Object value, int site) {
    Shortcut shortcut = Shortcuts.ofSite(site);
    if (value != null && (shortcut == null || !shortcut.take(value, site))) {
      stepAnyValue(value, site);
    }
  }

  /** For sites that only an exception leads to, which are not worth the size of the fast path. */
  @DontInline
  public static void stepAnyValue(@Nullable Object value, int site) {
    Hooks hooks = handler;
    try {
      if (hooks != null && value != null) {
        hooks.onStep(value, site);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  /** Takes a step, with a map entry's value too, only if a test had this outcome. */
  public static void stepIf(boolean outcome, boolean wanted, @Nullable Object value, int site) {
    if (outcome == wanted) {
      rare(value, null, Op.ELEMENTS, site);
    }
  }

  public static void born(Object object) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        hooks.onBorn(object);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  public static void reborn(Object object, int counter) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        Counted counted = Shortcuts.ofCounter(counter);
        hooks.onReborn(
            object, counted == null || counted.cells() != null ? 0 : counted.wordOffset());
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  /** A retain or release begins, in a class that announces its own deaths and refusals. */
  @ForceInline
  public static void changing(Object object, int counter, int op, int amount) {
    Counted counted = Shortcuts.ofCounter(counter);
    int step = countStep(op, amount);
    if (amount > 0 && (counted == null || !counted.take(object, step))) {
      countSlowly(object, step);
    }
  }

  @ForceInline
  public static void died(Object object, int counter) {
    Counted counted = Shortcuts.ofCounter(counter);
    if (counted == null || !counted.takeDeath(object)) {
      countSlowly(object, Op.DEATH_STEP);
    }
  }

  @ForceInline
  private static boolean takeCount(Object object, int counter, int op, int amount) {
    Counted counted = Shortcuts.ofCounter(counter);
    return counted != null && amount > 0 && counted.takeIfAlive(object, countStep(op, amount));
  }

  @ForceInline
  private static int countStep(int op, int amount) {
    return (op == Op.RETAIN ? Op.RETAIN_STEP - 1 : Op.RELEASE_STEP - 1)
        + Math.min(amount, Op.MAX_AMOUNT);
  }

  @ForceInline
  private static int count(Object object, int counter) {
    Counted counted = Shortcuts.ofCounter(counter);
    return counted == null ? -1 : counted.count(object);
  }

  @DontInline
  private static void countSlowly(Object object, int step) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        hooks.onCount(object, step);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  /** A method that may change the count begins, in any other class. Returns the count. */
  @ForceInline
  public static long counting(
      Object object, int counter, int op, int amount, @Nullable Object holder) {
    int before = op <= Op.RELEASE && holder == null ? count(object, counter) : 0;
    boolean usual = before > 0 && (op == Op.RETAIN || takeCount(object, counter, op, amount));
    return usual ? before : countingSlowly(object, op, amount, holder);
  }

  @DontInline
  private static long countingSlowly(Object object, int op, int amount, @Nullable Object holder) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        return hooks.onCounting(object, op, amount, holder);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
    return Long.MIN_VALUE;
  }

  /** That method ends; {@code refused} if it is a try-method that returned false. */
  @ForceInline
  public static void counted(
      Object object,
      int counter,
      int op,
      int amount,
      @Nullable Object holder,
      long before,
      boolean refused,
      @Nullable Throwable thrown) {
    boolean plain = op <= Op.RELEASE && before > 0 && thrown == null && !refused;
    int after = plain ? count(object, counter) : -1;
    if (after == 0 && op == Op.RELEASE && amount <= before) {
      died(object, counter);
    } else if (after <= 0
        || after == before
        || (op == Op.RETAIN && (holder != null || !takeCount(object, counter, op, amount)))) {
      countedSlowly(object, op, amount, holder, before, refused, thrown);
    }
  }

  @DontInline
  private static void countedSlowly(
      Object object,
      int op,
      int amount,
      @Nullable Object holder,
      long before,
      boolean refused,
      @Nullable Throwable thrown) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        hooks.onCounted(object, op, amount, holder, before, refused, thrown);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  @DontInline
  private static void contain(@Nullable Hooks hooks, Throwable fault) {
    try {
      if (hooks != null) {
        hooks.lostStep = true;
        hooks.onFault(fault);
      }
    } catch (Throwable again) {
      // Out of stack or memory. The flag is set, and the scanner acts on it.
    }
  }

  /** Set when a hook failed, so that a death may have gone unseen. */
  public volatile boolean lostStep;

  protected abstract void onRare(
      @Nullable Object subject, @Nullable Throwable thrown, int op, int argument);

  protected abstract void onStep(Object value, int site);

  protected abstract void onBorn(Object object);

  /** Takes the offset of the word, or 0 if that is not known to be in the object. */
  protected abstract void onReborn(Object object, int wordOffset);

  protected abstract void onCount(Object object, int step);

  protected abstract long onCounting(Object object, int op, int amount, @Nullable Object holder);

  protected abstract void onCounted(
      Object object,
      int op,
      int amount,
      @Nullable Object holder,
      long before,
      boolean refused,
      @Nullable Throwable thrown);

  protected abstract void onFault(Throwable fault);
}
