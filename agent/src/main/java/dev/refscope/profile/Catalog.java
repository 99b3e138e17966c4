package dev.refscope.profile;

import dev.refscope.code.ClassFiles;
import dev.refscope.code.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Which rules apply to the types that one loader sees, worked out from class files. */
public final class Catalog {
  /** A plain class with more fields than this is more than a wrapper. */
  public static final int MAX_WRAPPER_FIELDS = 8;

  private record Entry(
      Rules rules,
      List<String> finalFieldTypes,
      List<String> fieldSignatures,
      String messageField,
      boolean immutable,
      boolean container) {}

  private static final List<String> CONTAINERS =
      List.of("Collection", "List", "Queue", "Deque", "Map", "Set", "Future");
  private static final Set<String> MESSAGE_NAMES = Set.of("msg", "message");
  private static final Entry UNKNOWN =
      new Entry(Rules.NONE, List.of(), List.of(), "", false, false);

  private final Profiles profiles;
  private final ClassFiles files;
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();
  private final Map<String, Boolean> interest = new ConcurrentHashMap<>();
  private final Set<String> homesTried = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Boolean seesAnnotations;

  Catalog(Profiles profiles, ClassFiles files) {
    this.profiles = profiles;
    this.files = files;
  }

  public ClassFiles files() {
    return files;
  }

  public boolean seesAnnotations() {
    Boolean sees = seesAnnotations;
    if (sees == null) {
      sees = files.has(Annotations.API_CLASS);
      seesAnnotations = sees;
    }
    return sees;
  }

  public boolean isLibrary(String name) {
    findShadedHome(name);
    return profiles.isLibrary(name);
  }

  public Rules rules(String name) {
    return entry(name, 0).rules;
  }

  /** The rules about the class itself, without those of its supertypes. */
  public Rules ownRules(String name) {
    List<Rule> own = new ArrayList<>();
    for (Rule rule : rules(name).all()) {
      if (rule.className().equals(name) || rule.className().equals(profiles.unshaded(name))) {
        own.add(rule);
      }
    }
    return new Rules(own);
  }

  /** The rules for a class whose file is at hand. */
  public Rules learn(ClassNode type) {
    Entry entry = describe(type, 0);
    entries.put(type.name, entry);
    interest.remove(type.name);
    return entry.rules;
  }

  /** The rules if they have been worked out already. This reads nothing. */
  public @Nullable Rules known(String name) {
    Entry entry = entries.get(name);
    return entry == null ? null : entry.rules;
  }

  /** Whether the type is counted, forwards to a counted object, or is a plain wrapper of one. */
  public boolean isOfInterest(String name) {
    Boolean known = interest.get(name);
    if (known == null) {
      known = rules(name).carriesCount() || isWrapper(name);
      interest.put(name, known);
    }
    return known;
  }

  /** Whether the class is a collection or future outside the JDK. */
  public boolean extendsContainer(String name) {
    return entry(name, 0).container;
  }

  /** Whether a descriptor or signature names a type of interest. */
  public boolean isMentionedIn(String descriptor) {
    for (String name : Names.in(descriptor)) {
      if (isOfInterest(name)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether this is a small plain class with a counted object in a final field, or an immutable one
   * around such a class.
   */
  public boolean isWrapper(String name) {
    Entry entry = entry(name, 0);
    for (String inner :
        entry.immutable && !entry.rules.carriesCount()
            ? entry.finalFieldTypes
            : List.<String>of()) {
      if (wrapsDirectly(entry(inner, 0))) {
        return true;
      }
    }
    return wrapsDirectly(entry) || !entry.messageField.isEmpty();
  }

  private boolean wrapsDirectly(Entry entry) {
    for (String inner : entry.rules.carriesCount() ? List.<String>of() : entry.finalFieldTypes) {
      if (rules(inner).carriesCount()) {
        return true;
      }
    }
    return false;
  }

  /** The types of the instance fields of a plain class, with their type arguments. */
  List<String> fieldSignatures(String name) {
    return isOfInterest(name) ? List.of() : entry(name, 0).fieldSignatures;
  }

  List<String> finalFieldTypes(String name) {
    return entry(name, 0).finalFieldTypes;
  }

  /**
   * The field in which an entry of a handler, such as a pending write, holds its message as a mere
   * {@code Object}; else empty. This reads nothing, so the class must have been asked about.
   */
  public String messageField(String name) {
    return entries.getOrDefault(name, UNKNOWN).messageField;
  }

  public boolean isInStreams(String name) {
    return profiles.isInStreams(name);
  }

  private Entry entry(String name, int depth) {
    Entry entry = entries.get(name);
    if (entry == null) {
      // The depth ends a circular hierarchy, which the JVM will reject by itself.
      if (Names.isJdk(name) || name.startsWith("[") || depth > 64) {
        return UNKNOWN;
      }
      ClassNode type = files.outline(name);
      entry = type == null ? UNKNOWN : describe(type, depth);
      entries.put(name, entry);
    }
    return entry;
  }

  private Entry describe(ClassNode type, int depth) {
    boolean library = isLibrary(type.name);
    Set<Rule> rules = new LinkedHashSet<>();
    rules.add(profiles.rule(type.name));
    rules.add(Annotations.ruleOf(type));
    rules.remove(null);
    List<String> supertypes = new ArrayList<>(type.interfaces);
    if (type.superName != null) {
      supertypes.add(0, type.superName);
    }
    boolean container = false;
    for (String each : supertypes) {
      Entry inherited = entry(each, depth + 1);
      rules.addAll(inherited.rules.all());
      container |= inherited.container || isJdkContainer(each);
    }
    return new Entry(
        rules.isEmpty() ? Rules.NONE : new Rules(List.copyOf(rules)),
        library ? List.of() : finalFieldTypes(type),
        library ? List.of() : fieldSignatures(type),
        rules.isEmpty() ? findMessageField(type, depth) : "",
        isSmallAndImmutable(type),
        container);
  }

  private static boolean isJdkContainer(String name) {
    for (String suffix : name.startsWith("java/util/") ? CONTAINERS : List.<String>of()) {
      if (name.endsWith(suffix)) {
        return true;
      }
    }
    return false;
  }

  private String findMessageField(ClassNode type, int depth) {
    String outer = Names.outermost(type.name);
    List<String> names = new ArrayList<>();
    for (FieldNode field : type.fields) {
      if (isPlainFinal(field) && field.desc.equals("Ljava/lang/Object;")) {
        names.add(field.name);
      }
    }
    return names.size() == 1
            && type.fields.size() <= MAX_WRAPPER_FIELDS
            && ((MESSAGE_NAMES.contains(names.get(0)) && isSmallAndImmutable(type))
                || (!outer.equals(type.name) && entry(outer, depth + 1).rules.has(Directive.TAKES)))
        ? names.get(0)
        : "";
  }

  private static boolean isPlainFinal(FieldNode field) {
    int kind = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
    return (field.access & kind) == Opcodes.ACC_FINAL && !Annotations.isUnowned(field);
  }

  private static List<String> finalFieldTypes(ClassNode type) {
    List<String> types = new ArrayList<>();
    int fields = 0;
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0) {
        fields++;
        if (isPlainFinal(field) && field.desc.startsWith("L")) {
          types.add(Type.getType(field.desc).getInternalName());
        }
      }
    }
    return fields > MAX_WRAPPER_FIELDS ? List.of() : types;
  }

  private static boolean isSmallAndImmutable(ClassNode type) {
    int fields = 0;
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0
          && (!isPlainFinal(field) || ++fields > MAX_WRAPPER_FIELDS / 2)) {
        return false;
      }
    }
    return "java/lang/Object".equals(type.superName) || "java/lang/Record".equals(type.superName);
  }

  private static List<String> fieldSignatures(ClassNode type) {
    List<String> signatures = new ArrayList<>();
    for (FieldNode field : type.fields) {
      if ((field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == 0
          && field.desc.endsWith(";")) {
        signatures.add(field.signature == null ? field.desc : field.signature);
      }
    }
    return signatures;
  }

  private void findShadedHome(String name) {
    for (Map.Entry<String, String> home : profiles.possibleHomes(name).entrySet()) {
      if (!homesTried.contains(home.getKey())) {
        if (files.has(home.getValue())) {
          profiles.addShadedHome(home.getKey());
        }
        homesTried.add(home.getKey());
      }
    }
  }
}
