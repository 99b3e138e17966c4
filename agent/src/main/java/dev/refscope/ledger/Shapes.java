package dev.refscope.ledger;

import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The {@link Shape} of each class that a hook has met. */
public final class Shapes {
  private static final int SIZE = 1 << 14;
  private static final int PROBES = 8;
  private static final int MAX_FORWARDS = 12;

  // A ClassValue is slower, and would tie the agent's loader to the application's classes.
  private static final @Nullable Shape[] TABLE = new Shape[SIZE];
  private static final Map<Class<?>, Shape> ALL = new WeakHashMap<>();

  private Shapes() {}

  public static Shape of(Class<?> type) {
    Shape shape = TABLE[System.identityHashCode(type) & (SIZE - 1)];
    return shape != null && shape.refersTo(type) ? shape : search(type);
  }

  /** The object with the count that this one has or first forwards to, or null. */
  public static @Nullable Object holderOf(Object value) {
    Object at = value;
    for (int depth = 0; at != null && depth < MAX_FORWARDS; depth++) {
      Shape shape = of(at.getClass());
      if (shape.layout != Shape.FORWARDS) {
        return shape.isCounted() ? at : null;
      }
      at = shape.forwards[0].object(at);
    }
    return null;
  }

  private static Shape search(Class<?> type) {
    int start = System.identityHashCode(type);
    int free = -1;
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = (start + probe) & (SIZE - 1);
      Shape shape = TABLE[slot];
      if (shape != null && shape.refersTo(type)) {
        return shape;
      } else if (free < 0 && (shape == null || shape.refersTo(null))) {
        free = slot;
      }
    }
    Shape shape = remembered(type, null);
    if (shape == null) {
      // Built outside the lock, since reflection may load classes.
      shape = Objects.requireNonNull(remembered(type, ShapeBuilder.build(type)));
    }
    if (free >= 0) {
      TABLE[free] = shape;
    }
    return shape;
  }

  private static synchronized @Nullable Shape remembered(Class<?> type, @Nullable Shape built) {
    if (built != null) {
      ALL.putIfAbsent(type, built);
    }
    return ALL.get(type);
  }
}
