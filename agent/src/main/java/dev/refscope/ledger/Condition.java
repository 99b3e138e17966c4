package dev.refscope.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A profile's {@code when FIELD [CLASS]} or {@code unless FIELD}.
 *
 * @param field null if the condition always holds
 * @param className the class that the field's value must have, or empty for any set value
 */
record Condition(boolean when, @Nullable FieldPath field, String className) {

  /** The conditions of these lines, without those whose field this version of the class lacks. */
  static List<Condition> of(Class<?> type, List<List<String>> lines) {
    List<Condition> conditions = new ArrayList<>();
    for (List<String> words : lines) {
      FieldPath field = words.isEmpty() ? null : FieldPath.first(type, words.subList(1, 2));
      if (words.isEmpty() || field != null) {
        conditions.add(
            new Condition(
                words.isEmpty() || words.get(0).equals("when"),
                field,
                words.size() > 2 ? words.get(2).replace('.', '/') : ""));
      }
    }
    return conditions;
  }

  boolean holds(Object object) {
    if (field == null) {
      return true;
    } else if (className.isEmpty()) {
      return when
          == (field.isReference() ? field.object(object) != null : field.number(object) != 0);
    }
    Object value = field.object(object);
    return when == (value != null && Shapes.of(value.getClass()).unshadedName.equals(className));
  }
}
