package dev.refscope.blame;

import dev.refscope.code.ClassFiles;
import dev.refscope.code.Names;
import dev.refscope.ledger.Limits;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the limits of the container that a site puts objects into. */
final class Containers {
  private Containers() {}

  /** Takes the step that left the object where it is, and its whole life. */
  static boolean isFilling(Step step, List<Step> life, long objects) {
    Site site = step.site();
    Target target = site.target();
    String builder = Names.outermost(site.place().internalName());
    if (step.action() != Action.STORE) {
      // A map class of the program's own, or a library's cache that the site's class has built.
      return Limits.isFilling(target.owner(), objects)
          || Limits.isFilling(step.computingField(), objects)
          || (mayBeInACache(step, life) && Limits.isFilling(builder, objects));
    }
    ClassFiles files = site.method().files();
    return Limits.isFilling(target.field(), objects)
        || makersOf(target, files).stream()
            .anyMatch(
                maker ->
                    Limits.isFilling(isCache(maker) ? builder : maker, objects)
                        || isGenericEvictor(maker, files));
  }

  /** A cache's loader returns the object, and nothing else may be seen of it. */
  private static boolean mayBeInACache(Step last, List<Step> life) {
    return last.action() == Action.RETURN
        || last.site().target().contract() == Contract.KEEPS
        || life.stream().anyMatch(step -> step.hasSite() && isCache(step.site().target().owner()));
  }

  private static boolean isCache(String type) {
    return type.endsWith("Cache");
  }

  /** A map that evicts any kind of value names no counted type, so its limit is never seen. */
  private static boolean isGenericEvictor(String type, ClassFiles files) {
    ClassNode code = Names.isJdk(type) ? null : files.code(type);
    return code != null
        && code.methods.stream()
            .anyMatch(
                method ->
                    method.name.equals("removeEldestEntry")
                        && method.signature != null
                        && method.signature.matches(".*[<;]T\\w+;>;\\)Z"));
  }

  /** The classes whose constructors or methods fill the field, under any synchronized wrapper. */
  private static List<String> makersOf(Target field, ClassFiles files) {
    List<String> makers = new ArrayList<>();
    ClassNode holder = files.code(field.owner());
    for (MethodNode method : holder == null ? List.<MethodNode>of() : holder.methods) {
      String maker = null;
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof FieldInsnNode store && store.name.equals(field.name()) && maker != null) {
          makers.add(maker);
        }
        if (at.getOpcode() >= 0 && at.getOpcode() != Opcodes.INVOKESTATIC) {
          maker = at instanceof MethodInsnNode call ? call.owner : null;
        }
      }
    }
    return makers;
  }
}
