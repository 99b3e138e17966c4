package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Names;
import dev.refscope.profile.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives a class's references to library methods, such as {@code ByteBuf::release}, a body. */
final class MethodReferences {
  private MethodReferences() {}

  /** The stand-ins that the class needs. */
  static List<StandIn> find(ClassNode host, Catalog catalog) {
    List<StandIn> standIns = new ArrayList<>();
    for (MethodNode method : host.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof InvokeDynamicInsnNode reference && needsOne(reference, host, catalog)) {
          standIns.add(StandIn.of(method, reference, standIns.size()));
        }
      }
    }
    return standIns;
  }

  /** Has the method's references use their stand-ins, and says whether it changed. */
  static boolean redirect(ClassNode host, MethodNode method, List<StandIn> standIns) {
    boolean changed = false;
    for (AbstractInsnNode at : method.instructions) {
      for (StandIn standIn : standIns) {
        if (at instanceof InvokeDynamicInsnNode reference && standIn.standsFor(method, reference)) {
          reference.bsmArgs = reference.bsmArgs.clone();
          reference.bsmArgs[1] = standIn.handleIn(host);
          changed = true;
        }
      }
    }
    return changed;
  }

  private static boolean needsOne(
      InvokeDynamicInsnNode reference, ClassNode host, Catalog catalog) {
    Handle target = Body.lambdaTarget(reference);
    // The other factory makes serializable lambdas, whose serial form names the target.
    if (target == null
        || !reference.bsm.getName().equals("metafactory")
        || target.getTag() == Opcodes.H_INVOKESPECIAL) {
      return false;
    }
    String owner = target.getOwner();
    boolean hasNoSites =
        Names.isJdk(owner) || catalog.isLibrary(owner) || !catalog.rules(owner).all().isEmpty();
    return hasNoSites
        && catalog.isMentionedIn(reference.bsmArgs[2].toString() + target.getDesc())
        // A captured object has a site already.
        && !catalog.isMentionedIn(reference.desc)
        && !isInherited(owner, host, catalog);
  }

  /** The verifier has stricter rules for a call of a protected method than for a handle. */
  private static boolean isInherited(String owner, ClassNode host, Catalog catalog) {
    String type = host.name;
    for (ClassNode each = host; each != null && !type.equals(owner); ) {
      type = Objects.toString(each.superName, "");
      each = type.isEmpty() || Names.isJdk(type) ? null : catalog.files().outline(type);
    }
    return type.equals(owner);
  }
}
