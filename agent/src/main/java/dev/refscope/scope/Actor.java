package dev.refscope.scope;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For whom a thread may be working at one moment.
 *
 * @param candidates the scope that it runs itself; for any other thread, all that are running
 * @param direct whether it runs its scope itself
 * @param starter the scope during which the thread was made
 */
record Actor(
    List<Scope> candidates, boolean direct, @Nullable Scope starter, @Nullable Thread thread) {

  /**
   * Whether the thread began and ended within one scope that still runs, so that none shared it.
   */
  boolean isPrivateToStarter() {
    return starter != null && starter.isOpen && thread != null && !thread.isAlive();
  }

  void trouble() {
    candidates.forEach(scope -> scope.isTroubled = true);
  }
}
