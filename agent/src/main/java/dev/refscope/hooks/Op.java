package dev.refscope.hooks;

import dev.refscope.site.Steps;

/** What a hook is about. Plain numbers, because woven code passes them as constants. */
public final class Op {
  public static final int RETAIN = 0;
  public static final int RELEASE = 1;
  public static final int RETAIN_WEAK = 2;
  public static final int RELEASE_WEAK = 3;
  public static final int REUSE = 4;

  /** A method with no counting name that writes the count all the same. */
  public static final int WRITE = 5;

  /** The method that frees the object. */
  public static final int DEATH = 6;

  /** A method is about to throw, perhaps because the object is dead. */
  public static final int REJECT = 7;

  /** The object is no leak whatever happens: it is immortal, or its constructor threw. */
  public static final int EXEMPT = 8;

  /** A step for each element of a collection; the argument is the site. */
  public static final int ELEMENTS = 9;

  /** Application code is about to open a pool; the argument is the site. */
  public static final int PUSH_SITE = 10;

  // For these the argument tells one kind of pool from another.
  public static final int PUSHED = 11;
  public static final int POPPED = 12;
  public static final int AUTORELEASED = 13;

  /** The container that the subject names may hold as many objects as the argument says. */
  public static final int CAPACITY = 14;

  /**
   * The sides of a comparison differ by the float with the argument's bits. The subject is the name
   * of a container, a space, and the comparison's place.
   */
  public static final int GAP = 15;

  /** From here on a capacity is a way to say that there is none. */
  public static final int NO_LIMIT = 1 << 24;

  // The ids of the steps that the hooks take by themselves, for an amount of one.
  public static final int MAX_AMOUNT = Steps.MAX_AMOUNT;
  public static final int RETAIN_STEP = 4 * MAX_AMOUNT + 1;
  public static final int RELEASE_STEP = 5 * MAX_AMOUNT + 1;
  public static final int DEATH_STEP = 13 * MAX_AMOUNT + 1;

  private Op() {}
}
