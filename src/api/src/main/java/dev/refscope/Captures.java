package dev.refscope;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The captured variables of one class of lambda, which are its instance fields. */
final class Captures {
  private static final ClassValue<Captures> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Captures computeValue(Class<?> type) {
          return new Captures(type);
        }
      };

  private final List<Field> fields = new ArrayList<>();

  /** Takes the captures in the order of the fields. Only a lambda's class is known to have one. */
  private final @Nullable Constructor<?> constructor;

  private Captures(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          fields.add(opened(field, owner));
        }
      }
    }
    boolean capturingLambda = type.isHidden() && type.isSynthetic() && !fields.isEmpty();
    constructor = capturingLambda ? opened(type.getDeclaredConstructors()[0], type) : null;
  }

  static Captures of(Object lambda) {
    return BY_CLASS.get(lambda.getClass());
  }

  @Nullable Object[] read(Object lambda) {
    @Nullable Object[] values = new Object[fields.size()];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = fields.get(i).get(lambda);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("a field that was opened is closed", e);
    }
    return values;
  }

  /** Returns the same code over other captures, or the original if it is not a lambda. */
  @SuppressWarnings("unchecked") // The result is of the original's class.
  <F> F rebuild(F lambda, @Nullable Object[] values) {
    try {
      return constructor == null ? lambda : (F) constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot copy " + lambda.getClass().getName(), e);
    }
  }

  private static <M extends AccessibleObject> M opened(M member, Class<?> owner) {
    if (member.trySetAccessible()) {
      return member;
    }
    Module library = Captures.class.getModule();
    String module = owner.getModule().getName();
    String pkg = owner.getPackageName();
    throw new IllegalArgumentException(
        ("Cannot copy a block: the captures of %s are closed to this library. Add \"opens %s%s;\""
                + " to module %s, or run with --add-opens %s/%s=%s")
            .formatted(
                owner.getName(),
                pkg,
                library.isNamed() ? " to " + library.getName() : "",
                module,
                module,
                pkg,
                library.isNamed() ? library.getName() : "ALL-UNNAMED"));
  }
}
