package dev.refscope.site;

import dev.refscope.code.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The counting classes that have been woven, by loader and name. */
public final class Counters {
  private final Map<@Nullable ClassLoader, Map<String, Counter>> byLoader = new WeakHashMap<>();

  private int nextId;

  /** Takes the first id that no earlier attach has used. */
  public Counters(int firstId) {
    nextId = firstId;
  }

  /** A new id below the limit, or 0. */
  public synchronized int nextId(int limit) {
    return nextId < limit ? nextId++ : 0;
  }

  public synchronized int firstUnusedId() {
    return nextId;
  }

  public synchronized void put(@Nullable ClassLoader loader, String name, Counter counter) {
    byLoader.putIfAbsent(loader, new HashMap<>());
    Objects.requireNonNull(byLoader.get(loader)).put(name, counter);
  }

  public synchronized void remove(Class<?> type) {
    byLoader.getOrDefault(type.getClassLoader(), new HashMap<>()).remove(Names.of(type));
  }

  public synchronized @Nullable Counter get(@Nullable ClassLoader loader, String name) {
    return byLoader.getOrDefault(loader, Map.of()).get(name);
  }
}
