package dev.refscope.ledger;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The size limits that the program has set or tested, by the field or class of the container. */
public final class Limits {
  /** From here on a limit is a way to say that there is none. */
  private static final int NONE = 1 << 24;

  private static final Map<String, Integer> HIGHEST = new ConcurrentHashMap<>();

  private Limits() {}

  static void note(String container, int limit) {
    if (limit < NONE && limit > of(container)) {
      HIGHEST.put(container, limit);
    }
  }

  /** 0 if none has been seen. */
  public static int of(String container) {
    return HIGHEST.getOrDefault(container, 0);
  }
}
