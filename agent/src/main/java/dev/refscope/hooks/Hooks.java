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
    if (!Transitions.takeAtSite(value, site)) {
      stepAnyValue(value, site);
    }
  }

  @DontInline
  private static void stepAnyValue(@Nullable Object value, int site) {
    Hooks hooks = handler;
    try {
      if (hooks != null && value != null) {
        hooks.onStep(value, site);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  /** Takes a step only if a test had this outcome. */
  public static void stepIf(boolean outcome, boolean wanted, @Nullable Object value, int site) {
    if (outcome == wanted) {
      stepAnyValue(value, site);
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
        hooks.onReborn(object, Transitions.LAYOUTS[counter]);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  /** A retain or release begins, in a class that announces its own deaths and refusals. */
  @ForceInline
  public static void changing(Object object, int counter, int op, int amount) {
    long layout = Transitions.LAYOUTS[counter];
    int step =
        (op == Op.RETAIN ? Op.RETAIN_STEP : Op.RELEASE_STEP) + Math.min(amount, Op.MAX_AMOUNT) - 1;
    if (amount > 0 && (layout <= 0 || !Transitions.take(object, layout, step))) {
      countSlowly(object, layout, step);
    }
  }

  @ForceInline
  public static void died(Object object, int counter) {
    long layout = Transitions.LAYOUTS[counter];
    if (layout <= 0
        || Transitions.hasRecord(object, layout)
        || !Transitions.take(object, layout, Op.DEATH_STEP)) {
      countSlowly(object, layout, Op.DEATH_STEP);
    }
  }

  @DontInline
  private static void countSlowly(Object object, long layout, int step) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        hooks.onCount(object, layout, step);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  /** A method that may change the count begins, in any other class. Returns the count. */
  public static long counting(Object object, int op, int amount, @Nullable Object holder) {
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
  public static void counted(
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

  protected abstract void onReborn(Object object, long layout);

  protected abstract void onCount(Object object, long layout, int step);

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
