package dev.refscope.ledger;

import dev.refscope.site.Action;
import dev.refscope.site.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the loops that may be left out of a trail, so that the number of trails settles. */
final class Folding {
  private Folding() {}

  /**
   * The earlier trail that {@code from} plus {@code step} may stand for, or null. The steps between
   * must be whole calls on one thread, change no count, and hold no pair of steps that is new.
   */
  static @Nullable Trail fold(Trail from, Step step) {
    List<Trail> path = from.path();
    Map<Long, Integer> firstSeen = new HashMap<>();
    for (int i = path.size() - 1; i > 0; i--) {
      firstSeen.put(pair(path.get(i - 1).step(), path.get(i).step()), i);
    }
    int newestPair = 0;
    int change = 0;
    int openExits = 0;
    Step later = step;
    for (int i = path.size() - 1; i >= 0; i--) {
      Trail earlier = path.get(i);
      Action action = later.action();
      openExits +=
          action.leavesMethod() ? 1 : action == Action.ENTER && !later.site().always() ? -1 : 0;
      change +=
          later.change()
              + (action == Action.RETAIN_WEAK
                  ? 1 << 16
                  : action == Action.RELEASE_WEAK ? -(1 << 16) : 0);
      newestPair =
          Math.max(
              newestPair, firstSeen.getOrDefault(pair(earlier.step(), later), Integer.MAX_VALUE));
      if (newestPair > i || openExits < 0 || action == Action.THREAD || action == Action.DEATH) {
        return null;
      }
      if (earlier.step().equals(step) && openExits == 0 && (change == 0 || earlier.isCrowded())) {
        return earlier;
      }
      later = earlier.step();
    }
    return null;
  }

  private static long pair(Step first, Step second) {
    return (long) first.id() << 32 | second.id();
  }
}
