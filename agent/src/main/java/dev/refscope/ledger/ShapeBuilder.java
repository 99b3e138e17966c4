package dev.refscope.ledger;

import dev.refscope.code.Names;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rule;
import dev.refscope.profile.Rules;
import dev.refscope.site.Counter;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Works out a {@link Shape} from a class's rules and fields. */
final class ShapeBuilder {
  private static final int MAX_WRAPPED = 3;

  private final Wiring wiring = Wiring.get();
  private final Class<?> type;
  private final Rules rules;
  private final Shape shape;

  private ShapeBuilder(Class<?> type) {
    this.type = type;
    rules = wiring.catalogs().rules(type);
    shape = new Shape(type, rules, wiring.catalogs().profiles().unshaded(Names.of(type)));
  }

  static Shape build(Class<?> type) {
    ShapeBuilder builder = new ShapeBuilder(type);
    if (!type.isArray() && !type.isHidden() && !Names.isJdk(Names.of(type))) {
      builder.fill();
    }
    return builder.shape;
  }

  private void fill() {
    Rule nearest = rules.nearest(Directive.FORWARDS, Directive.UNTRACKED);
    if (nearest != null) {
      forwardTo(nearest.lines(Directive.FORWARDS));
    } else if (!rules.isCounted()) {
      forwardTo(wrappedFields());
    } else if (!findCounter()) {
      wiring.catchUp().accept(type);
      if (!findCounter()) {
        forwardTo(wrappedFields());
      }
    }
  }

  private void forwardTo(List<List<String>> lines) {
    List<FieldPath> paths = new ArrayList<>();
    for (List<String> alternatives : lines) {
      FieldPath path = FieldPath.first(type, alternatives);
      if (path != null && path.isReference()) {
        paths.add(path);
      }
    }
    shape.forwards = paths.toArray(new FieldPath[0]);
    shape.layout = paths.isEmpty() ? Shape.IGNORED : Shape.FORWARDS;
  }

  /** The counted fields of a message, or the final ones of a small plain class. */
  private List<List<String>> wrappedFields() {
    String untyped = wiring.catalogs().of(type.getClassLoader()).messageField(Names.of(type));
    if (!untyped.isEmpty()) {
      return List.of(List.of(untyped));
    }
    boolean message = rules.carriesCount();
    if (!message && wiring.catalogs().profiles().isLibrary(Names.of(type))) {
      return List.of();
    }
    List<Field> fields = message ? Memory.fields(type) : Memory.declaredFields(type);
    List<List<String>> counted = new ArrayList<>();
    List<List<String>> fixed = new ArrayList<>();
    for (Field field : fields) {
      if (!field.isSynthetic()
          && (wiring.catalogs().rules(field.getType()).carriesCount() || nests(field))) {
        counted.add(List.of(field.getName()));
        if (Modifier.isFinal(field.getModifiers())) {
          fixed.add(List.of(field.getName()));
        }
      }
    }
    if (message && counted.size() == 1) {
      return counted;
    }
    return fixed.size() <= MAX_WRAPPED && (message || fields.size() <= Catalog.MAX_WRAPPER_FIELDS)
        ? fixed
        : List.of();
  }

  private boolean nests(Field field) {
    Catalog catalog = wiring.catalogs().of(type.getClassLoader());
    return !field.getType().isPrimitive()
        && catalog.isWrapper(Names.of(type))
        && catalog.isWrapper(Names.of(field.getType()));
  }

  private boolean findCounter() {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Counter counter = wiring.counters().get(each.getClassLoader(), Names.of(each));
      if (counter != null) {
        CountCheck check = new CountCheck(each, rules, wiring.notices());
        FieldPath count = check.find(Directive.COUNT, each, counter.countPaths());
        FieldPath weakCount = check.find(Directive.WEAK_COUNT, type, counter.weakCountPaths());
        if (count != null && !check.hasFailed()) {
          shape.count = count;
          shape.weakCount = weakCount;
          shape.check = check.needsObjects() ? check : null;
          fillCounted(each, counter);
        }
        return shape.count != null;
      }
    }
    return false;
  }

  private void fillCounted(Class<?> root, Counter counter) {
    shape.layout =
        counter.hasFields()
            ? Slots.layout(root, Counter.WORD_FIELD, Counter.LIFE_FIELD)
            : Shape.NO_FIELDS;
    shape.handleTarget = FieldPath.first(type, rules.words(Directive.HANDLE));
    shape.doubled = rules.has(Directive.DOUBLED);
    shape.recycled = rules.has(Directive.RECYCLED);
    shape.announcesDeath = rules.has(Directive.DEATH);
    // A class that announces deaths says of each subclass whether it is recycled.
    shape.reusable = rules.has(Directive.REUSE) && !shape.announcesDeath;
    shape.containers = Condition.of(type, rules.lines(Directive.CONTAINER));
    shape.counter = counter.id();
    shape.root = new WeakReference<>(root);
    boolean plain = !shape.doubled && counter.weakCountPaths().isEmpty();
    shape.plainCount = plain && shape.count != null ? shape.count.packed() : 0;
    fillExemptions();
    fillBytes();
    if (shape.count != null && !shape.count.isOpen()) {
      wiring.notices().say("tracking " + root.getName());
    }
  }

  /** {@code reported} cancels the exemptions of the superclasses. */
  private void fillExemptions() {
    List<List<String>> lines = new ArrayList<>();
    for (Rule rule : rules.all()) {
      lines.addAll(rule.lines(Directive.EXEMPT));
      if (rule.has(Directive.REPORTED)) {
        break;
      }
    }
    shape.exemptions = Condition.of(type, lines);
    shape.reported = !lines.contains(List.<String>of());
  }

  /** Without a profile's word, an object weighs what its arrays and buffers do. */
  private void fillBytes() {
    List<FieldPath> paths = new ArrayList<>();
    if (rules.has(Directive.BYTES)) {
      paths.add(FieldPath.firstNumber(type, rules.words(Directive.BYTES)));
    } else if (!wiring.catalogs().profiles().isLibrary(Names.of(type))) {
      for (Field field : Memory.fields(type)) {
        Class<?> held = field.getType();
        if (held == ByteBuffer.class || (held.isArray() && held.getComponentType().isPrimitive())) {
          paths.add(FieldPath.firstNumber(type, List.of(field.getName())));
        }
      }
    }
    paths.remove(null);
    shape.bytes = paths.toArray(new FieldPath[0]);
    shape.weighed = !paths.isEmpty() && !shape.recycled;
  }
}
