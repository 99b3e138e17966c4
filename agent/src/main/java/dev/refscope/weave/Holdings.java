package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Which of a class's own fields hold counted objects, directly or as elements. */
final class Holdings {
  private final ClassNode type;
  private final Catalog catalog;
  private final Set<String> filled = new HashSet<>();
  private final Set<String> removalTests = new HashSet<>();
  private final HolderPlaces holders;
  private final boolean stream;
  private boolean releasesObjects;

  Holdings(ClassNode type, Catalog catalog) {
    this.stream = catalog.isInStreams(type.name);
    this.type = type;
    this.catalog = catalog;
    this.holders = new HolderPlaces(type.name, catalog);
    boolean keepsObjects = keepsObjects(type);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode at : method.instructions) {
        Handle test =
            at instanceof MethodInsnNode call && call.name.equals("removeIf")
                ? Body.lambdaTarget(at.getPrevious())
                : null;
        releasesObjects |=
            keepsObjects
                && at instanceof MethodInsnNode call
                && call.desc.startsWith("(" + Values.OBJECT)
                && catalog.rules(call.owner).lists(Directive.RELEASE, call.name, call.desc);
        if (test != null) {
          removalTests.add(test.getName() + test.getDesc());
        }
      }
    }
  }

  private static boolean keepsObjects(ClassNode type) {
    for (FieldNode field : type.fields) {
      if (field.signature != null && field.signature.endsWith("<" + Values.OBJECT + ">;")) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether its {@code Object}s may be counted, as a generic stream's, a handler's or a backlog's.
   */
  boolean passesObjects() {
    return stream || releasesObjects || catalog.rules(type.name).has(Directive.TAKES);
  }

  /** Whether the field is declared as an {@code Object}, and yet is meant for a counted object. */
  boolean isUntyped(FieldInsnNode use) {
    if (!use.desc.equals(Values.OBJECT)) {
      return false;
    }
    FieldNode own = field(Values.fieldName(use));
    return (stream && own != null && own.signature != null)
        || (catalog.isWrapper(use.owner) && catalog.messageField(use.owner).equals(use.name));
  }

  /** Notes that some method puts a counted object into this field, or its collection. */
  void fills(String qualifiedField) {
    filled.add(qualifiedField);
  }

  /**
   * Whether an element leaves its collection if the method returns true, as in {@code removeIf}.
   */
  boolean isRemovalTest(MethodNode method) {
    return isEvictionTest(method) || removalTests.contains(method.name + method.desc);
  }

  /** Whether it is the method by which a map of counted objects evicts its eldest. */
  boolean isEvictionTest(MethodNode method) {
    return method.name.equals("removeEldestEntry")
        && method.signature != null
        && catalog.isMentionedIn(method.signature);
  }

  @Nullable FieldNode field(String qualified) {
    for (FieldNode field : type.fields) {
      if (qualified.endsWith(field.name) && qualified.equals(type.name + "." + field.name)) {
        return field;
      }
    }
    return null;
  }

  /** The instance fields, without the one for an outer object. */
  List<FieldNode> instanceFields() {
    List<FieldNode> fields = new ArrayList<>();
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0 && !field.name.startsWith("this$")) {
        fields.add(field);
      }
    }
    return fields;
  }

  boolean holdsOne(FieldNode field) {
    return field.desc.equals(Values.OBJECT)
        ? filled.contains(type.name + "." + field.name)
        : field.desc.startsWith("L")
            && catalog.isOfInterest(Type.getType(field.desc).getInternalName());
  }

  private boolean isContainer(Type type) {
    return type.getSort() == Type.OBJECT && new Calls(catalog).isContainer(type.getInternalName());
  }

  HolderPlaces holders() {
    return holders;
  }

  boolean hasContainer() {
    for (FieldNode field : type.fields) {
      if (holdsMany(field)) {
        return true;
      }
    }
    return false;
  }

  boolean holdsMany(@Nullable FieldNode field) {
    if (field == null || !(field.desc.startsWith("[L") || isContainer(Type.getType(field.desc)))) {
      return false;
    }
    return catalog.isMentionedIn(field.signature == null ? field.desc : field.signature)
        || filled.contains(type.name + "." + field.name);
  }
}
