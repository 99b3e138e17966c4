package dev.refscope.ledger;

import dev.refscope.hooks.Shortcuts;
import java.util.HashMap;
import java.util.Map;

/** Teaches each site the way from the first counted value that it sees to that value's word. */
final class Hints {
  private static final int NOT_COUNTED = 0;

  private record View(Shape shape, int nextId) {}

  private static final Map<View, Integer> VIEW_IDS = new HashMap<>();

  private Hints() {}

  static void learn(Object value, int site) {
    int id = idOf(value, 0);
    if (id != NOT_COUNTED) {
      Shortcuts.hint(site, id);
    }
  }

  private static int idOf(Object value, int depth) {
    Shape shape = Shapes.of(value.getClass());
    if (shape.layout != Shape.FORWARDS) {
      return shape.isCounted() ? Math.max(shape.counter, Shortcuts.NONE) : NOT_COUNTED;
    }
    FieldPath path = shape.forwards[0];
    if (shape.forwards.length > 1 || path.directOffset() == 0 || depth == Shortcuts.MAX_FORWARDS) {
      return Shortcuts.NONE;
    }
    Object inner = path.object(value);
    int nextId = inner == null ? NOT_COUNTED : idOf(inner, depth + 1);
    return nextId <= Shortcuts.NONE ? nextId : viewId(value.getClass(), new View(shape, nextId));
  }

  private static synchronized int viewId(Class<?> type, View view) {
    Integer known = VIEW_IDS.get(view);
    int id = known != null ? known : Wiring.get().counters().nextId(Shortcuts.MAX_IDS);
    if (known == null && id != 0) {
      Shortcuts.describeView(id, type, view.shape.forwards[0].directOffset(), view.nextId);
      VIEW_IDS.put(view, id);
    }
    return Math.max(id, Shortcuts.NONE);
  }
}
