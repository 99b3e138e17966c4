package dev.refscope.ledger;

import dev.refscope.hooks.Op;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The limits that the program has set or tested, by the field or class of the container. */
public final class Limits {
  private static final Map<String, Integer> CAPACITIES = new ConcurrentHashMap<>();
  private static final Map<String, Approach> TESTS = new ConcurrentHashMap<>();

  private Limits() {}

  static void noteCapacity(String container, int capacity) {
    if (capacity < Op.NO_LIMIT && capacity > CAPACITIES.getOrDefault(container, 0)) {
      CAPACITIES.put(container, capacity);
    }
  }

  static void noteTest(String name, float gap) {
    Approach approach = TESTS.get(name);
    if (approach == null) {
      TESTS.putIfAbsent(name, new Approach(gap));
    } else {
      approach.note(gap);
    }
  }

  /** The scanner calls this once a scan. */
  public static void scanned() {
    TESTS.values().forEach(Approach::scanned);
  }

  /** Whether a container with so many objects is still on its way to a limit. */
  public static boolean isFilling(String container, long objects) {
    String prefix = container + " ";
    // A container may be one over until it has evicted.
    return objects <= CAPACITIES.getOrDefault(container, -1) + 1
        || TESTS.entrySet().stream()
            .anyMatch(
                test ->
                    test.getKey().startsWith(prefix)
                        && test.getValue().endsBelow(objects, Op.NO_LIMIT));
  }
}
