package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Names;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.HolderTypes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Which of a class's fields and calls can lose a holder of counted objects. */
final class HolderPlaces {
  private final String owner;
  private final Catalog catalog;
  private final HolderTypes types;

  HolderPlaces(String owner, Catalog catalog) {
    this.owner = owner;
    this.catalog = catalog;
    this.types = new HolderTypes(catalog);
  }

  /** Whether the field can be made to let go of a holder of counted objects. */
  boolean holdsHolder(FieldNode field) {
    return (field.access & Opcodes.ACC_FINAL) == 0 && isHolder(Type.getType(field.desc));
  }

  /** Whether the call's result is such a holder, which it has taken out of its place. */
  boolean givesUpHolder(MethodInsnNode call) {
    if (call.getNext() instanceof TypeInsnNode cast && cast.getOpcode() == Opcodes.CHECKCAST) {
      return isRemoval(call) && isHolder(Type.getObjectType(cast.desc));
    }
    Body callee =
        call.desc.endsWith(";") && isNear(call.owner) && isHolder(Type.getReturnType(call.desc))
            ? catalog.files().method(call.owner, call.name, call.desc)
            : null;
    if (callee == null) {
      return false;
    }
    for (AbstractInsnNode at : callee.method().instructions) {
      if (at instanceof MethodInsnNode inner && isRemoval(inner)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isRemoval(MethodInsnNode call) {
    return call.name.equals("getAndSet")
        || (call.name.equals("remove") && call.owner.endsWith("Map"));
  }

  boolean isHolder(Type other) {
    return other.getSort() == Type.OBJECT
        && isNear(other.getInternalName())
        && types.isHolder(other.getInternalName());
  }

  /** Whether the field is a map of such holders, or a queue of small ones. */
  boolean holdsHolders(@Nullable FieldNode field) {
    if (field == null || field.signature == null || !field.desc.startsWith("Ljava/util/")) {
      return false;
    }
    for (String name : Names.in(field.signature)) {
      // A large one may go round in a queue, and would take a step with all its objects each time.
      if (isNear(name)
          && (field.desc.endsWith("Map;")
              ? types.isHolder(name) || types.holdsReleaser(name)
              : types.isSmallHolder(name))) {
        return true;
      }
    }
    return false;
  }

  private boolean isNear(String other) {
    return Names.domainOf(other).equals(Names.domainOf(owner));
  }
}
