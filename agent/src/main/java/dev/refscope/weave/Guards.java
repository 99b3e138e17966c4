package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.hooks.Op;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Hooks the exceptions of a counted class: uses that it rejects, and constructors that fail. */
final class Guards {
  private Guards() {}

  /** Tells the ledger before each exception that the method raises, in case its object is dead. */
  static boolean watchRejections(Body body, boolean certain) {
    MethodNode method = body.method();
    List<Type> inputs = body.inputs();
    if (inputs.isEmpty()
        || inputs.get(0).getSort() != Type.OBJECT
        || method.name.startsWith("<")
        || overwritesFirstInput(method)) {
      return false;
    }
    boolean changed = false;
    for (AbstractInsnNode at : method.instructions.toArray()) {
      if (Exits.throwsNew(at)) {
        method.instructions.insertBefore(
            at,
            Probes.with(
                Probes.rare(Op.REJECT, certain ? 1 : 0), new VarInsnNode(Opcodes.ALOAD, 0)));
        changed = true;
      }
    }
    method.maxStack += Probes.MAX_STACK;
    return changed;
  }

  /** Exempts an object whose constructor throws: nobody ever had it to release. */
  static boolean watchConstructor(Body body) {
    Probes probes = new Probes(body, 1);
    int self = probes.keepConstructed();
    if (self >= 0) {
      probes.onThrow(Probes.with(Probes.rare(Op.EXEMPT, 0), new VarInsnNode(Opcodes.ALOAD, self)));
    }
    return probes.finish();
  }

  /** Whether slot 0 may be unusable somewhere, which an optimiser can bring about. */
  private static boolean overwritesFirstInput(MethodNode method) {
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof FrameNode frame
          && (frame.local.isEmpty() || !(frame.local.get(0) instanceof String))) {
        return true;
      } else if (at instanceof VarInsnNode variable
          && variable.var == 0
          && at.getOpcode() != Opcodes.ALOAD) {
        return true;
      }
    }
    return false;
  }
}
