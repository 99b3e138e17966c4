package dev.refscope.ledger;

import dev.refscope.site.Counter;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes fields by offset. This reaches lambdas and closed modules without opening them,
 * and never runs the application's code.
 */
public final class Memory {
  public static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Memory() {}

  /** The instance fields that a class itself declares, without the ledger's own. */
  public static List<Field> declaredFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.getName().equals(Counter.LIFE_FIELD)
            && !field.getName().equals(Counter.WORD_FIELD)) {
          fields.add(field);
        }
      }
    } catch (LinkageError optionalDependencyMissing) {
      return List.of();
    }
    return fields;
  }

  /** The instance fields of a class and its superclasses, the class's own first. */
  public static List<Field> fields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      fields.addAll(declaredFields(each));
    }
    return fields;
  }

  static @Nullable Field field(Class<?> type, String name) {
    for (Field field : fields(type)) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    return null;
  }
}
