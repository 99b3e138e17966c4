package dev.refscope.weave;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The methods that classes were given when they were defined. The JVM refuses a later version of a
 * class that lacks them, whoever asks for it.
 */
final class Additions {
  private final Map<ClassLoader, Map<String, List<StandIn>>> byLoader = new WeakHashMap<>();

  synchronized void put(@Nullable ClassLoader loader, String name, List<StandIn> standIns) {
    if (!standIns.isEmpty()) {
      byLoader.putIfAbsent(loader, new HashMap<>());
      Objects.requireNonNull(byLoader.get(loader)).put(name, standIns);
    }
  }

  synchronized List<StandIn> of(@Nullable ClassLoader loader, String name) {
    return byLoader.getOrDefault(loader, Map.of()).getOrDefault(name, List.of());
  }

  synchronized boolean isEmpty() {
    return byLoader.isEmpty();
  }
}
