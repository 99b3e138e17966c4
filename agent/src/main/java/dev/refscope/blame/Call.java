package dev.refscope.blame;

import dev.refscope.site.Site;
import dev.refscope.site.WovenMethod;
import org.jspecify.annotations.Nullable;

/** One method's dealings with the object during a replay. */
final class Call {
  final WovenMethod method;

  /** The step at which it was given the object as an input, or -1. */
  int enteredAt = -1;

  /** The last step before that in which a method did something with the object, or -1. */
  int cameAfter = -1;

  /** Which input that was, or -1. */
  int input = -1;

  /** The last step at which it got the object as a result, or -1. */
  int gotAt = -1;

  int leftAt = -1;

  /** The call that passed the object to it, and at which step. */
  @Nullable Call caller;

  int passedAt = -1;

  /** The call or capture whose count it took because its code uses one up, or -1. */
  int givenAt = -1;

  /** Whether a framework only lent it the object. */
  boolean lent;

  /** Whether it took over a count on entry. */
  boolean took;

  /** Its last release, or gift of a count; null before the first. */
  @Nullable Spend lastSpend;

  /** Whether it has returned a count. */
  boolean gaveAway;

  /** Whether it has looked at the object in a collection, and may release that one's count. */
  boolean peeked;

  Call(WovenMethod method) {
    this.method = method;
  }

  /** Whether it has parted with the site's variable already, and not filled that again. */
  boolean hasSpent(Site site) {
    return lastSpend != null
        && lastSpend.variable.overlaps(site.source())
        && (site.source().locals() == 0 || gotAt < lastSpend.at || site.source().inputs() != 0)
        && (site.source().field().isEmpty() || lastSpend.line < site.line());
  }

  /** Whether the site's object is the method's receiver, or what that wraps. */
  boolean isAboutItself(Site site) {
    return method.isInstance() && site.source().inputs() == 1;
  }

  /** The call that the object came down from. */
  Call outermost() {
    return caller == null ? this : caller.outermost();
  }

  boolean isLent() {
    return lent || (caller != null && !took && caller.isLent());
  }
}
