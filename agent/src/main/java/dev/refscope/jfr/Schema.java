package dev.refscope.jfr;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;
import jdk.jfr.Timestamp;

/** The types that a recording file declares. Those of the events come from their classes. */
final class Schema {
  static final String THREAD = "java.lang.Thread";
  static final String CLASS = "java.lang.Class";
  static final String METHOD = "jdk.types.Method";
  static final String STACK = "jdk.types.StackTrace";
  private static final String FRAME = "jdk.types.StackFrame";
  private static final String TEXT = "java.lang.String";
  private static final List<Class<? extends Annotation>> ANNOTATIONS =
      List.of(
          Label.class,
          Description.class,
          Category.class,
          DataAmount.class,
          Timespan.class,
          Timestamp.class);

  /** Lower ids stand for the schema itself and for the constants. */
  private static final int FIRST_ID = 2;

  private final Map<String, Integer> ids = new LinkedHashMap<>();
  private final Map<Class<?>, List<Field>> fields = new LinkedHashMap<>();
  private final Element types = new Element("metadata");

  Schema() throws ReflectiveOperationException {
    for (String name : List.of("long", "int", "boolean", TEXT)) {
      type(name);
    }
    type(THREAD).add(field("javaName", TEXT)).add(field("javaThreadId", "long"));
    type(CLASS).add(field("name", TEXT));
    type(METHOD)
        .add(constant("type", CLASS))
        .add(field("name", TEXT))
        .add(field("descriptor", TEXT));
    type(FRAME)
        .add(constant("method", METHOD))
        .add(field("lineNumber", "int"))
        .add(field("bytecodeIndex", "int"))
        .add(field("type", TEXT));
    type(STACK).add(field("truncated", "boolean")).add(field("frames", FRAME).with("dimension", 1));
    for (Class<? extends Annotation> annotation : ANNOTATIONS) {
      Element value = field("value", TEXT);
      type(annotation.getName())
          .with("superType", Annotation.class.getName())
          .add(annotation == Category.class ? value.with("dimension", 1) : value);
    }
    for (Class<? extends Event> event : Events.TYPES) {
      declare(event);
    }
  }

  int id(String type) {
    return ids.computeIfAbsent(type, added -> FIRST_ID + ids.size());
  }

  int id(Class<? extends Event> event) {
    return id(name(event));
  }

  /** The fields that follow an event's start, duration, thread and stack. */
  List<Field> fields(Class<? extends Event> event) {
    return fields.getOrDefault(event, List.of());
  }

  /** The table of strings, and the tree that refers to it. */
  Encoder encode() {
    Map<String, Integer> strings = new LinkedHashMap<>();
    Encoder tree = new Encoder();
    Element region = new Element("region").with("gmtOffset", 0);
    new Element("root").add(types).add(region).encode(tree, strings);
    Encoder all = new Encoder().number(strings.size());
    strings.keySet().forEach(all::text);
    return all.append(tree);
  }

  private void declare(Class<? extends Event> event) throws ReflectiveOperationException {
    Element type =
        annotated(type(name(event)), event)
            .with("superType", Event.class.getName())
            .add(ticks("startTime", "Start Time", Timestamp.class))
            .add(ticks("duration", "Duration", Timespan.class))
            .add(constant("eventThread", THREAD).add(annotation(Label.class, "Event Thread")))
            .add(constant("stackTrace", STACK).add(annotation(Label.class, "Stack Trace")));
    List<Field> own = new ArrayList<>();
    for (Class<?> each = event; each != Event.class; each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          type.add(annotated(field(field.getName(), field.getType().getName()), field));
          own.add(field);
        }
      }
    }
    fields.put(event, own);
  }

  private static String name(Class<? extends Event> event) {
    return event.getAnnotation(Name.class).value();
  }

  private Element type(String name) {
    Element type = new Element("class").with("name", name).with("id", id(name));
    types.add(type);
    return type;
  }

  private Element field(String name, String type) {
    return new Element("field").with("name", name).with("class", id(type));
  }

  private Element constant(String name, String type) {
    return field(name, type).with("constantPool", true);
  }

  private Element ticks(String name, String label, Class<? extends Annotation> kind) {
    return field(name, "long").add(annotation(Label.class, label)).add(annotation(kind, "TICKS"));
  }

  private Element annotated(Element element, AnnotatedElement source)
      throws ReflectiveOperationException {
    for (Class<? extends Annotation> kind : ANNOTATIONS) {
      if (source.isAnnotationPresent(kind)) {
        element.add(annotation(kind, kind.getMethod("value").invoke(source.getAnnotation(kind))));
      }
    }
    return element;
  }

  private Element annotation(Class<? extends Annotation> kind, Object value) {
    Element annotation = new Element("annotation").with("class", id(kind.getName()));
    if (!(value instanceof String[] several)) {
      return annotation.with("value", value);
    }
    for (int i = 0; i < several.length; i++) {
      annotation.with("value-" + i, several[i]);
    }
    return annotation;
  }

  private static final class Element {
    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Element> children = new ArrayList<>();

    Element(String name) {
      this.name = name;
    }

    Element with(String key, Object value) {
      attributes.put(key, value.toString());
      return this;
    }

    Element add(Element child) {
      children.add(child);
      return this;
    }

    void encode(Encoder out, Map<String, Integer> strings) {
      out.number(index(name, strings)).number(attributes.size());
      attributes.forEach(
          (key, value) -> out.number(index(key, strings)).number(index(value, strings)));
      out.number(children.size());
      children.forEach(child -> child.encode(out, strings));
    }

    private static int index(String text, Map<String, Integer> strings) {
      return strings.computeIfAbsent(text, added -> strings.size());
    }
  }
}
