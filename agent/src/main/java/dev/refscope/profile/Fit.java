package dev.refscope.profile;

import dev.refscope.code.ClassFiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Whether the lines of a profile fit one class. What class files cannot settle is taken to fit. */
public final class Fit {
  private final Catalog catalog;
  private final ClassFiles files;
  private final String className;

  /** The class and its supertypes, or null if one of them cannot be read. */
  private final @Nullable List<ClassNode> types;

  public Fit(Catalog catalog, String className) {
    this.catalog = catalog;
    this.files = catalog.files();
    this.className = className;
    this.types = withSupertypes(className);
  }

  /** What the class lacks for the line, such as "has no method grab"; null if any word fits. */
  public @Nullable String lack(Line line) {
    Directive directive = line.directive();
    if (types == null) {
      return null;
    } else if (directive.needsCount() && !catalog.rules(className).isCounted()) {
      return "is not 'counted', which '" + directive.keyword() + "' needs";
    }
    List<String> words = line.words();
    return switch (directive.names) {
      case METHODS ->
          hasMethod(types, words) ? null : "has no method " + String.join(" or ", words);
      case FIELDS -> lackOfFields(isCount(directive) ? firstFields(words) : words);
      case CONDITION -> words.isEmpty() ? null : lackOfFields(words.subList(1, 2));
      case NOTHING -> null;
    };
  }

  private static boolean isCount(Directive directive) {
    return directive == Directive.COUNT || directive == Directive.WEAK_COUNT;
  }

  /** The ledger checks the rest of the way to a count. */
  private static List<String> firstFields(List<String> paths) {
    List<String> fields = new ArrayList<>();
    for (String path : paths) {
      fields.add(path.split("[.\\[]", -1)[0]);
    }
    return fields;
  }

  private static boolean hasMethod(List<ClassNode> types, List<String> words) {
    for (ClassNode type : types) {
      for (MethodNode method : type.methods) {
        for (String word : words) {
          if (Rule.matches(word, method.name, method.desc)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private @Nullable String lackOfFields(List<String> paths) {
    for (String path : paths) {
      if (mayHave(path)) {
        return null;
      }
    }
    return "has no field " + String.join(" or ", paths);
  }

  private boolean mayHave(String path) {
    String[] names = path.replace("[]", ".[]").split("\\.", -1);
    Type at = Type.getObjectType(className);
    for (int i = 0; i < names.length; i++) {
      if (names[i].equals("[]") && at.getSort() == Type.ARRAY) {
        at = Type.getType(at.getDescriptor().substring(1));
        continue;
      } else if (at.getSort() != Type.OBJECT) {
        return false;
      }
      List<ClassNode> holders = i == 0 ? types : withSupertypes(at.getInternalName());
      if (holders == null) {
        return true;
      }
      FieldNode field = field(holders, names[i]);
      if (field == null) {
        // The end of a path is looked up on the object found there, which may be of a subclass.
        return i > 0 && i == names.length - 1 && (holders.get(0).access & Opcodes.ACC_FINAL) == 0;
      }
      at = Type.getType(field.desc);
    }
    return true;
  }

  private static @Nullable FieldNode field(List<ClassNode> types, String name) {
    for (ClassNode type : types) {
      for (FieldNode field : type.fields) {
        if (field.name.equals(name) && (field.access & Opcodes.ACC_STATIC) == 0) {
          return field;
        }
      }
    }
    return null;
  }

  private @Nullable List<ClassNode> withSupertypes(String name) {
    List<ClassNode> found = new ArrayList<>();
    Set<String> met = new HashSet<>();
    List<String> pending = new ArrayList<>(List.of(name));
    while (!pending.isEmpty()) {
      String next = pending.remove(0);
      if (met.add(next)) {
        ClassNode type = files.outline(next);
        if (type == null) {
          return null;
        }
        found.add(type);
        if (type.superName != null) {
          pending.add(type.superName);
        }
        pending.addAll(type.interfaces);
      }
    }
    return found;
  }
}
