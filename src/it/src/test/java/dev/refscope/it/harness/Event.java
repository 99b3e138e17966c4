package dev.refscope.it.harness;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;

/** One of the agent's events. Its kind is its name without the prefix, such as Leak. */
public record Event(String kind, Map<String, Object> fields) {
  public static final Set<String> FINDING_KINDS =
      Set.of("Leak", "RetainCycle", "OverRelease", "UseAfterRelease", "PoolMisuse", "Growth");
  static final String PREFIX = "refscope.";

  static Event of(RecordedEvent recorded) {
    Map<String, Object> fields = new HashMap<>();
    for (ValueDescriptor field : recorded.getFields()) {
      fields.put(field.getName(), recorded.getValue(field.getName()));
    }
    return new Event(recorded.getEventType().getName().substring(PREFIX.length()), fields);
  }

  /** A field of any type, as text. */
  public String text(String field) {
    return String.valueOf(value(field));
  }

  public long number(String field) {
    return ((Number) value(field)).longValue();
  }

  private Object value(String field) {
    if (!fields.containsKey(field)) {
      throw new AssertionError(kind + " has no field " + field + ", only " + fields.keySet());
    }
    return fields.get(field);
  }

  @Override
  public String toString() {
    return fields.containsKey("suspect") ? kind + " at " + text("suspect") : kind + fields;
  }
}
