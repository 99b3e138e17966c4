package dev.refscope;

/** Which count keeps a {@link RefBase} alive, from the shortest lifetime to the longest. */
public enum Lifetime {
  /**
   * The object is destroyed with its last strong count, or, if it was never owned, with its last
   * weak pointer. This is the default.
   */
  STRONG,

  /**
   * The object is destroyed with its last weak count. Until then a weak pointer can bring it back
   * into use, if {@link RefBase#onIncStrongAttempted} agrees.
   */
  WEAK,

  /** As {@link #WEAK}, but the object is never destroyed, and is never reported as a leak. */
  FOREVER
}
