package dev.refscope.blame;

import dev.refscope.code.Names;
import dev.refscope.ledger.Limits;
import dev.refscope.site.Action;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the size limit of the container that a site puts objects into. */
final class Containers {
  private Containers() {}

  /** 0 if it has none. */
  static int limitAt(Step step) {
    Site site = step.site();
    Target target = site.target();
    if (step.action() != Action.STORE) {
      // A map class of the program's own, or a library's cache that the site's class has built.
      return Math.max(
          Limits.of(target.owner()), Limits.of(Names.outermost(site.place().internalName())));
    }
    int limit = Limits.of(target.field());
    ClassNode holder = site.method().files().code(target.owner());
    for (MethodNode method : holder == null ? List.<MethodNode>of() : holder.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof FieldInsnNode store && store.name.equals(target.name())) {
          limit = Math.max(limit, limitOfNew(store));
        }
      }
    }
    return limit;
  }

  /** The limit of the class that is made just before a store, under any synchronized wrapper. */
  private static int limitOfNew(FieldInsnNode store) {
    AbstractInsnNode at = store.getPrevious();
    while (at != null && (at.getOpcode() < 0 || at.getOpcode() == Opcodes.INVOKESTATIC)) {
      at = at.getPrevious();
    }
    return at instanceof MethodInsnNode made && made.name.equals("<init>")
        ? Limits.of(made.owner)
        : 0;
  }
}
