package dev.refscope.scan;

import dev.refscope.code.ClassFiles;
import dev.refscope.code.Names;
import dev.refscope.ledger.FieldPath;
import dev.refscope.ledger.Memory;
import dev.refscope.ledger.Shape;
import dev.refscope.ledger.Shapes;
import dev.refscope.profile.Annotations;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Profiles;
import dev.refscope.profile.Rules;
import dev.refscope.scan.Plan.Exit;
import dev.refscope.scan.Plan.Role;
import java.io.Closeable;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Makes and keeps the {@link Plan} for each class that a scan meets. */
final class Plans {
  private static final Plan OPAQUE = new Plan(Role.OPAQUE, "", List.of());
  private static final Plan ARRAY = new Plan(Role.ARRAY, "", List.of());
  private static final List<Class<?>> STOPS =
      List.of(
          Class.class,
          ClassLoader.class,
          Thread.class,
          ThreadGroup.class,
          Module.class,
          Reference.class,
          Executor.class,
          CharSequence.class,
          Number.class,
          Enum.class,
          Throwable.class,
          ThreadLocal.class);
  private static final Set<Class<?>> NO_CALLBACKS =
      Set.of(AutoCloseable.class, Closeable.class, Comparable.class, Iterable.class);

  private final Profiles profiles;
  private final Map<Class<?>, Plan> plans = new WeakHashMap<>();
  private final Map<Class<?>, FieldUses> fieldUses = new WeakHashMap<>();

  Plans(Profiles profiles) {
    this.profiles = profiles;
  }

  Plan of(Class<?> type) {
    Plan plan = plans.get(type);
    if (plan == null) {
      plan = make(type);
      plans.put(type, plan);
    }
    return plan;
  }

  /** What this class's code does with a field of that name in some other object. */
  Set<Uses.Use> usesBy(Class<?> type, String field) {
    return fieldUses(type).of(field);
  }

  private Plan make(Class<?> type) {
    if (type.isArray()) {
      return isWorthFollowing(type) ? ARRAY : OPAQUE;
    }
    Shape shape = Shapes.of(type);
    String name = Names.of(type);
    if (shape.isCounted()) {
      return new Plan(Role.COUNTED, type.getName(), countedExits(type, shape.rules()));
    } else if (shape.rules().carriesCount()) {
      return new Plan(Role.FORWARDER, type.getName(), exits(type, shape.rules(), true));
    } else if (STOPS.stream().anyMatch(stop -> stop.isAssignableFrom(type))) {
      return OPAQUE;
    } else if (Names.isJdk(name)
        && !name.startsWith("java/util/")
        && !name.startsWith("java/lang/")) {
      return OPAQUE;
    } else if (Names.isJdk(name)
        || Future.class.isAssignableFrom(type)
        || shape.rules().has(Directive.TRANSPARENT)
        || Collection.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)) {
      boolean collection =
          Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
      return new Plan(
          collection ? Role.COLLECTION : Role.TRANSPARENT, "", exits(type, Rules.NONE, false));
    } else if (Lambda.isLambda(type)) {
      return lambda(type);
    }
    return new Plan(
        isCallback(type) ? Role.CALLBACK : Role.PLAIN,
        type.getName(),
        exits(type, shape.rules(), false));
  }

  /** A library's own fields are followed only if its profile does not say what the class owns. */
  private List<Exit> countedExits(Class<?> type, Rules rules) {
    List<Exit> exits = new ArrayList<>();
    for (List<String> alternatives : rules.lines(Directive.OWNS)) {
      FieldPath path = FieldPath.first(type, alternatives);
      if (path != null) {
        exits.add(
            new Exit(
                "." + path.text(), Names.of(type) + "." + path.text(), 0, path, true, Set::of));
      }
    }
    exits.addAll(exits(type, rules, rules.has(Directive.OWNS) || rules.has(Directive.NAME)));
    return exits;
  }

  private List<Exit> exits(Class<?> type, Rules rules, boolean skipLibrary) {
    List<Exit> exits = new ArrayList<>();
    List<String> settled = new ArrayList<>();
    rules.lines(Directive.UNOWNED).forEach(settled::addAll);
    rules.lines(Directive.OWNS).forEach(settled::addAll);
    FieldUses uses = fieldUses(type);
    for (Field field : Memory.fields(type)) {
      String owner = Names.of(field.getDeclaringClass());
      String name = field.getName();
      if (!isWorthFollowing(field.getType())
          || settled.contains(name)
          || (skipLibrary && profiles.isLibrary(owner))) {
        continue;
      }
      FieldNode declared = declaration(field);
      if (declared == null || !Annotations.isUnowned(declared)) {
        String via =
            name.startsWith("this$")
                ? "captures this"
                : name.startsWith("val$") ? "captures " + name.substring(4) : "." + name;
        exits.add(
            new Exit(
                via,
                owner + "." + name,
                Memory.UNSAFE.objectFieldOffset(field),
                null,
                declared != null && Annotations.isStrong(declared),
                () -> uses.of(name)));
      }
    }
    return exits;
  }

  private Plan lambda(Class<?> type) {
    ClassFiles files = ClassFiles.of(type.getClassLoader());
    Lambda lambda = Lambda.of(type, files);
    String key = lambda == null ? Lambda.host(type) : lambda.madeAt().stableName();
    List<Exit> exits = new ArrayList<>();
    for (Field field : Memory.declaredFields(type)) {
      int capture =
          Integer.parseInt(field.getName().substring(field.getName().indexOf('$') + 1)) - 1;
      if (isWorthFollowing(field.getType())) {
        exits.add(
            new Exit(
                "captures "
                    + (lambda == null ? "variable " + (capture + 1) : lambda.names().get(capture)),
                key,
                Memory.UNSAFE.objectFieldOffset(field),
                null,
                false,
                () -> lambda == null ? Set.of() : usesOfCapture(lambda.body(), capture, files)));
      }
    }
    return new Plan(
        Role.CALLBACK,
        lambda == null ? "lambda in " + Names.dotted(key) : "lambda at " + lambda.madeAt(),
        exits);
  }

  private Set<Uses.Use> usesOfCapture(Handle body, int capture, ClassFiles files) {
    return new Uses(files, profiles)
        .ofInput(
            body.getOwner(),
            body.getName(),
            body.getDesc(),
            capture,
            capture == 0 && body.getTag() != Opcodes.H_INVOKESTATIC,
            0);
  }

  private static @Nullable FieldNode declaration(Field field) {
    String owner = Names.of(field.getDeclaringClass());
    ClassNode type =
        Names.isJdk(owner)
            ? null
            : ClassFiles.of(field.getDeclaringClass().getClassLoader()).code(owner);
    return type == null
        ? null
        : type.fields.stream()
            .filter(each -> each.name.equals(field.getName()))
            .findFirst()
            .orElse(null);
  }

  private static boolean isWorthFollowing(Class<?> type) {
    return type.isArray()
        ? isWorthFollowing(type.getComponentType())
        : !type.isPrimitive() && type != String.class;
  }

  /** An anonymous class, or one that stands in for a lambda. */
  private static boolean isCallback(Class<?> type) {
    if (type.getName().matches(".*\\$\\d+")) {
      return true;
    }
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Class<?> role : each.getInterfaces()) {
        if (!NO_CALLBACKS.contains(role)
            && (role.getName().matches(".*(Listener|Callback)") || hasOneAbstractMethod(role))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasOneAbstractMethod(Class<?> role) {
    try {
      return Arrays.stream(role.getMethods())
              .filter(method -> Modifier.isAbstract(method.getModifiers()))
              .count()
          == 1;
    } catch (LinkageError optionalDependencyMissing) {
      return false;
    }
  }

  private FieldUses fieldUses(Class<?> type) {
    return fieldUses.computeIfAbsent(
        type,
        unused -> new FieldUses(Names.of(type), ClassFiles.of(type.getClassLoader()), profiles));
  }

  /** One class's uses of fields, read when first needed. */
  private static final class FieldUses {
    private final String className;
    private final ClassFiles files;
    private final Profiles profiles;
    private @Nullable Map<String, Set<Uses.Use>> byField;

    FieldUses(String className, ClassFiles files, Profiles profiles) {
      this.className = className;
      this.files = files;
      this.profiles = profiles;
    }

    Set<Uses.Use> of(String field) {
      if (byField == null) {
        byField = new Uses(files, profiles).ofFields(className);
      }
      return byField.getOrDefault(field, Set.of());
    }
  }
}
