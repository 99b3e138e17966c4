package dev.refscope.hooks;

import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * All that woven code calls. This class is a template: {@link Bridge} defines a copy in {@code
 * java.lang}, where every loader and module sees it. It therefore names JDK types only.
 *
 * <p>Woven code can outlive the agent, so each hook works without one, and none lets anything out.
 */
public abstract class Hooks {
  /** The layout of a counting class that has no injected fields. */
  public static final long NO_FIELDS = -1;

  /**
   * Where each counting class has its injected fields, by its id; 0 until its first object is seen.
   * The JIT treats a filled element as a constant, which makes the ledger's access a field access.
   */
  @SuppressWarnings("MutablePublicArray") // The ledger fills it.
  @Stable
  public static final long[] LAYOUTS = new long[4096];

  /** Ids are not used again after a detach, since running methods may still pass the old ones. */
  public static int nextCounter = 1;

  public static int nextSite;

  /** Not volatile: a thread that sees it late loses only steps, which the ledger allows for. */
  public static @Nullable Hooks handler;

  protected Hooks() {}

  /** The hooks that are not worth a method of their own; {@code op} is an {@link Op}. */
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

  public static void step(@Nullable Object value, int site) {
    Hooks hooks = handler;
    try {
      if (hooks != null && value != null) {
        hooks.onStep(value, site);
      }
    } catch (Throwable t) {
      contain(hooks, t);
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
        hooks.onReborn(object, counter, LAYOUTS[counter]);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  /** A retain or release begins, in a class that announces its own deaths and refusals. */
  public static void changing(Object object, int counter, int op, int amount) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        hooks.onChanging(object, LAYOUTS[counter], op, amount);
      }
    } catch (Throwable t) {
      contain(hooks, t);
    }
  }

  public static void died(Object object, int counter) {
    Hooks hooks = handler;
    try {
      if (hooks != null) {
        hooks.onDied(object, LAYOUTS[counter]);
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

  protected abstract void onReborn(Object object, int counter, long layout);

  protected abstract void onChanging(Object object, long layout, int op, int amount);

  protected abstract void onDied(Object object, long layout);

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
