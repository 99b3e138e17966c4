package dev.refscope.ledger;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A way from an object to a value, such as {@code refCnt.value} or {@code components[].srcBuf}. It
 * holds offsets only, so it keeps no class alive.
 */
public final class FieldPath {
  private static final long EACH_ELEMENT = -1;
  private static final Map<Class<?>, String> NUMBER_INSIDE =
      Map.of(
          AtomicInteger.class,
          "value",
          AtomicLong.class,
          "value",
          AtomicBoolean.class,
          "value",
          ByteBuffer.class,
          "capacity");

  private final String text;
  private final long[] offsets;
  private final long last;

  /** The offset before the last: 0 if there is none, negative if it is not that simple. */
  private final long first;

  private final char kind;
  private final int elementBytes;

  /** What is left to look up on the object found, because its declared type lacks the field. */
  private final String rest;

  private FieldPath(String text, long[] offsets, Class<?> type, String rest) {
    this.text = text;
    this.offsets = offsets;
    this.kind = type.descriptorString().charAt(0);
    this.elementBytes = type.isArray() ? Memory.UNSAFE.arrayIndexScale(type) : 0;
    this.rest = rest;
    this.last = offsets[offsets.length - 1];
    this.first = offsets.length == 1 ? 0 : offsets.length == 2 ? offsets[0] : EACH_ELEMENT;
  }

  /** The first of the paths that the class has, or null. */
  public static @Nullable FieldPath first(Class<?> type, List<String> paths) {
    FieldPath open = null;
    for (String text : paths) {
      FieldPath path = compile(type, text);
      if (path != null && path.rest.isEmpty()) {
        return path;
      }
      open = open == null ? path : open;
    }
    return open;
  }

  /** As {@link #first}, but on into the number that an atomic or a buffer's capacity is. */
  static @Nullable FieldPath firstNumber(Class<?> type, List<String> paths) {
    List<String> tried = new ArrayList<>();
    for (String text : paths) {
      Field field = text.contains(".") ? null : Memory.field(type, text);
      tried.add(
          field != null && NUMBER_INSIDE.containsKey(field.getType())
              ? text + "." + NUMBER_INSIDE.get(field.getType())
              : text);
      tried.add(text + ".value");
    }
    FieldPath open = null;
    for (String text : tried) {
      FieldPath path = compile(type, text);
      if (path != null && path.kind != 'L') {
        return path;
      }
      open =
          open == null && path != null && !path.rest.isEmpty() && !text.endsWith(".value")
              ? path
              : open;
    }
    return open;
  }

  private static @Nullable FieldPath compile(Class<?> start, String text) {
    String[] names = text.replace("[]", ".[]").split("\\.", -1);
    long[] offsets = new long[names.length];
    Class<?> type = start;
    for (int i = 0; i < names.length; i++) {
      Field field = Memory.field(type, names[i]);
      if (names[i].equals("[]") && type.isArray() && !type.getComponentType().isPrimitive()) {
        offsets[i] = EACH_ELEMENT;
        type = type.getComponentType();
      } else if (field != null) {
        offsets[i] = Memory.UNSAFE.objectFieldOffset(field);
        type = field.getType();
      } else if (i > 0
          && i == names.length - 1
          && !type.isPrimitive()
          && !Modifier.isFinal(type.getModifiers())) {
        return new FieldPath(text, Arrays.copyOf(offsets, i), type, names[i]);
      } else {
        return null;
      }
    }
    return new FieldPath(text, offsets, type, "");
  }

  public String text() {
    return text;
  }

  /** The offset of an {@code int}, under that of the atomic that it may be in; else 0. */
  long packed() {
    return kind == 'I' && first >= 0 ? (first << 32) | last : 0;
  }

  /** The offset if this is just one field; else 0. */
  long directOffset() {
    return first == 0 && rest.isEmpty() ? last : 0;
  }

  /** Whether the last field is looked up on each object, because the declared type lacks it. */
  boolean isOpen() {
    return !rest.isEmpty();
  }

  /** The last field of an open path. */
  String rest() {
    return rest;
  }

  /** The object on which an open path ends, or null. */
  @Nullable Object lastHolder(Object start) {
    Object holder = holder(start);
    return holder == null || last == EACH_ELEMENT ? null : Memory.UNSAFE.getReference(holder, last);
  }

  public boolean isReference() {
    return kind == 'L' || kind == '[';
  }

  /** The number at the end: the size of an array, 1 for any other object, 0 past a null. */
  long number(Object start) {
    Object holder = holder(start);
    if (holder == null) {
      return 0;
    }
    long offset = last;
    return kind == 'I' ? Memory.UNSAFE.getIntOpaque(holder, offset) : unusualNumber(holder, offset);
  }

  private long unusualNumber(Object holder, long offset) {
    if (!isReference()) {
      return switch (kind) {
        case 'J' -> Memory.UNSAFE.getLongOpaque(holder, offset);
        case 'S' -> Memory.UNSAFE.getShort(holder, offset);
        case 'B', 'Z' -> Memory.UNSAFE.getByte(holder, offset);
        default -> 0;
      };
    }
    Object value = offset == EACH_ELEMENT ? null : Memory.UNSAFE.getReference(holder, offset);
    if (value == null) {
      return 0;
    } else if (!rest.isEmpty()) {
      FieldPath further = Shapes.of(value.getClass()).numberPath(value.getClass(), rest);
      return further == null ? 0 : further.number(value);
    }
    return kind == '[' ? (long) Array.getLength(value) * elementBytes : 1;
  }

  /** The object at the end of a path without arrays, or null. */
  public @Nullable Object object(Object start) {
    Object holder = holder(start);
    long offset = last;
    Object value =
        holder == null || !isReference() || offset == EACH_ELEMENT
            ? null
            : Memory.UNSAFE.getReference(holder, offset);
    return value == null || rest.isEmpty() ? value : further(value);
  }

  /** Adds every object at the end of the path. */
  public void collect(Object start, List<Object> found) {
    if (isReference()) {
      collect(start, 0, found);
    }
  }

  private void collect(@Nullable Object at, int depth, List<Object> found) {
    if (at == null) {
      return;
    } else if (depth == offsets.length) {
      Object value = rest.isEmpty() ? at : further(at);
      if (value != null) {
        found.add(value);
      }
    } else if (offsets[depth] == EACH_ELEMENT) {
      for (Object element : (Object[]) at) {
        collect(element, depth + 1, found);
      }
    } else {
      collect(Memory.UNSAFE.getReference(at, offsets[depth]), depth + 1, found);
    }
  }

  private @Nullable Object further(Object value) {
    FieldPath further = Shapes.of(value.getClass()).path(value.getClass(), rest);
    return further == null ? null : further.object(value);
  }

  private @Nullable Object holder(Object start) {
    if (first >= 0) {
      return first == 0 ? start : Memory.UNSAFE.getReference(start, first);
    }
    Object at = start;
    for (int i = 0; i < offsets.length - 1 && at != null; i++) {
      at = offsets[i] == EACH_ELEMENT ? null : Memory.UNSAFE.getReference(at, offsets[i]);
    }
    return at;
  }
}
