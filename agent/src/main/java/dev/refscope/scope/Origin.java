package dev.refscope.scope;

import dev.refscope.site.Place;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who made an object, and at what stack. Few objects survive, so a stack is read only on demand.
 */
final class Origin {
  final Actor actor;
  private @Nullable Throwable taken;
  private List<Place> stack = List.of();

  Origin(Actor actor, boolean withStack) {
    this.actor = actor;
    this.taken = withStack ? new Throwable() : null;
  }

  /** Innermost frame first; empty if none was taken. */
  synchronized List<Place> stack() {
    if (taken != null) {
      stack =
          Arrays.stream(taken.getStackTrace())
              .map(frame -> new Place(frame.getClassName(), frame.getMethodName(), "", 0))
              .toList();
      taken = null;
    }
    return stack;
  }

  synchronized void forgetStack() {
    taken = null;
  }
}
