package dev.refscope.code;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** A method together with the class that declares it. */
public record Body(ClassNode owner, MethodNode method) {

  public static @Nullable MethodNode declared(ClassNode type, String name, String descriptor) {
    for (MethodNode method : type.methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return method;
      }
    }
    return null;
  }

  /** The source line of an instruction, or 0. */
  public static int lineOf(AbstractInsnNode instruction) {
    for (AbstractInsnNode at = instruction; at != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode line) {
        return line.line;
      }
    }
    return 0;
  }

  /** The method that an {@code invokedynamic} makes a lambda of, or null if it does other work. */
  public static @Nullable Handle lambdaTarget(AbstractInsnNode instruction) {
    return instruction instanceof InvokeDynamicInsnNode call
            && call.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
            && call.bsmArgs[1] instanceof Handle target
        ? target
        : null;
  }

  public static boolean isReturn(AbstractInsnNode instruction) {
    return instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
  }

  public boolean isStatic() {
    return (method.access & Opcodes.ACC_STATIC) != 0;
  }

  public int firstLine() {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode line) {
        return line.line;
      }
    }
    return 0;
  }

  /** The types of the inputs: the receiver if there is one, then the parameters. */
  public List<Type> inputs() {
    List<Type> inputs = new ArrayList<>();
    if (!isStatic()) {
      inputs.add(Type.getObjectType(owner.name));
    }
    Collections.addAll(inputs, Type.getArgumentTypes(method.desc));
    return inputs;
  }

  /** The local variable slot that an input arrives in. */
  public int slotOf(int input) {
    int slot = 0;
    for (Type type : inputs().subList(0, input)) {
      slot += type.getSize();
    }
    return slot;
  }
}
