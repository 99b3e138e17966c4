package dev.refscope.weave;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the point in a constructor from which {@code this} may be used. */
final class Constructors {
  private Constructors() {}

  /** The calls of {@code super(...)} or {@code this(...)}. javac emits exactly one. */
  static List<MethodInsnNode> superCalls(MethodNode constructor) {
    List<MethodInsnNode> calls = new ArrayList<>();
    int unbuilt = 0;
    for (AbstractInsnNode instruction : constructor.instructions) {
      if (instruction.getOpcode() == Opcodes.NEW) {
        unbuilt++;
      } else if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
        if (unbuilt == 0) {
          calls.add(call);
        } else {
          unbuilt--;
        }
      }
    }
    return calls;
  }
}
