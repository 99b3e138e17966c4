package dev.refscope.ledger;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Finds the way to a count. A path that led to anything else would give false findings. */
final class CountPaths {
  private static final Set<Class<?>> WHOLE = Set.of(int.class, long.class, short.class, byte.class);

  private CountPaths() {}

  /** The first of the paths that leads to a count; else one whose end only an object can settle. */
  static @Nullable FieldPath first(Class<?> type, List<String> paths) {
    FieldPath open = null;
    for (String text : paths) {
      if (fault(type, text) == null) {
        return FieldPath.firstNumber(type, List.of(text));
      }
      FieldPath path = text.contains("[") ? null : FieldPath.first(type, List.of(text));
      open = open == null && path != null && path.isOpen() ? path : open;
    }
    return open;
  }

  /** Why the path does not lead to a count by the declared types of its fields, or null. */
  static @Nullable String fault(Class<?> start, String path) {
    if (path.contains("[")) {
      return path + " is not one number";
    }
    Class<?> type = start;
    boolean fixed = false;
    for (String name : path.split("\\.", -1)) {
      Field field = Memory.field(type, name);
      if (field == null) {
        return type.getTypeName() + " has no field " + name;
      }
      type = field.getType();
      fixed = Modifier.isFinal(field.getModifiers());
    }
    // Atomics and boxes, the JDK's and others, keep their number in a field of this name.
    Field inside = type == AtomicBoolean.class ? null : Memory.field(type, "value");
    if (!WHOLE.contains(inside == null ? type : inside.getType())) {
      return path + " is of type " + type.getSimpleName() + ", which holds no count";
    }
    return fixed && (inside == null || Modifier.isFinal(inside.getModifiers()))
        ? path + " is final, so it holds no count"
        : null;
  }
}
