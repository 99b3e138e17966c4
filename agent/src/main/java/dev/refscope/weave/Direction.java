package dev.refscope.weave;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Which way methods move a field, where their code plainly adds or subtracts one. */
enum Direction {
  UP,
  DOWN,
  UNCLEAR;

  static Direction of(List<MethodNode> methods, String field) {
    boolean up = false;
    boolean down = false;
    for (MethodNode method : methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof FieldInsnNode access && access.name.equals(field)) {
          Direction step = at.getOpcode() == Opcodes.PUTFIELD ? ofStore(at) : ofCall(at.getNext());
          up |= step == UP;
          down |= step == DOWN;
        }
      }
    }
    return up == down ? UNCLEAR : up ? UP : DOWN;
  }

  private static Direction ofStore(AbstractInsnNode store) {
    AbstractInsnNode sum = store.getPrevious();
    if (is(sum, Opcodes.DUP_X1, Opcodes.DUP2_X1)) {
      sum = sum.getPrevious();
    }
    boolean adds = is(sum, Opcodes.IADD, Opcodes.LADD);
    if ((adds || is(sum, Opcodes.ISUB, Opcodes.LSUB))
        && is(sum.getPrevious(), Opcodes.ICONST_1, Opcodes.LCONST_1)) {
      return adds ? UP : DOWN;
    }
    return UNCLEAR;
  }

  private static Direction ofCall(AbstractInsnNode next) {
    String name = next instanceof MethodInsnNode call ? call.name : "";
    return switch (name) {
      case "incrementAndGet", "getAndIncrement" -> UP;
      case "decrementAndGet", "getAndDecrement" -> DOWN;
      default -> UNCLEAR;
    };
  }

  private static boolean is(AbstractInsnNode instruction, int narrow, int wide) {
    return instruction.getOpcode() == narrow || instruction.getOpcode() == wide;
  }
}
