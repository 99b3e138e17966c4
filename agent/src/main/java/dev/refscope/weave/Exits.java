package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.hooks.Bridge;
import dev.refscope.site.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Works out where a method leaves if one site is the last that it has with an object. */
final class Exits {
  private Exits() {}

  /**
   * The one line that the method can leave at from {@code start} without passing another site; see
   * {@link Site#exitLine()}.
   */
  static int after(
      AbstractInsnNode start, Set<AbstractInsnNode> otherSites, boolean nothingIsNull) {
    int line = Site.ONLY_BY_EXCEPTION;
    for (AbstractInsnNode at :
        reached(successors(start, nothingIsNull), otherSites, nothingIsNull)) {
      if (Body.isReturn(at) || throwsNew(at)) {
        if (line != Site.ONLY_BY_EXCEPTION && line != Body.lineOf(at)) {
          return 0;
        }
        line = Body.lineOf(at);
      }
    }
    return line;
  }

  /** The instructions that can follow this one if nothing is thrown, and itself. */
  static Set<AbstractInsnNode> withoutExceptions(AbstractInsnNode start) {
    return reached(List.of(start), Set.of(), false);
  }

  private static Set<AbstractInsnNode> reached(
      List<AbstractInsnNode> from, Set<AbstractInsnNode> stops, boolean nothingIsNull) {
    Set<AbstractInsnNode> seen = new HashSet<>();
    Deque<AbstractInsnNode> pending = new ArrayDeque<>(from);
    while (!pending.isEmpty()) {
      AbstractInsnNode at = pending.pop();
      if (!stops.contains(at) && seen.add(at)) {
        pending.addAll(successors(at, nothingIsNull));
      }
    }
    return seen;
  }

  /** Whether this throws an exception that it has just made, and does not pass one on. */
  static boolean throwsNew(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.ATHROW
        && instruction.getPrevious() instanceof MethodInsnNode call
        && !call.owner.equals(Bridge.NAME);
  }

  private static List<AbstractInsnNode> successors(AbstractInsnNode at, boolean nothingIsNull) {
    List<AbstractInsnNode> next = new ArrayList<>();
    if (at instanceof TableSwitchInsnNode table) {
      next.addAll(table.labels);
      next.add(table.dflt);
    } else if (at instanceof LookupSwitchInsnNode lookup) {
      next.addAll(lookup.labels);
      next.add(lookup.dflt);
    } else {
      if (at instanceof JumpInsnNode jump && !(nothingIsNull && at.getOpcode() == Opcodes.IFNULL)) {
        next.add(jump.label);
      }
      if (!Body.isReturn(at)
          && at.getOpcode() != Opcodes.ATHROW
          && at.getOpcode() != Opcodes.GOTO
          && !(nothingIsNull && at.getOpcode() == Opcodes.IFNONNULL)
          && at.getNext() != null) {
        next.add(at.getNext());
      }
    }
    return next;
  }
}
