package dev.refscope.weave;

import dev.refscope.code.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A lambda's body in place of a method reference, which has no code to put sites in.
 *
 * @param maker the name of the method that has the reference
 * @param target the method that it refers to
 */
record StandIn(String maker, int line, Handle target, String name, String descriptor) {
  /** Far above the numbers that compilers give to lambdas. */
  private static final int FIRST_NUMBER = 9000;

  static StandIn of(MethodNode maker, InvokeDynamicInsnNode reference, int number) {
    // The method's own name, also where it is a lambda or a constructor.
    String[] parts = maker.name.replace("<", "").replace(">", "").split("\\$");
    String base = parts.length > 1 && parts[0].equals("lambda") ? parts[1] : String.join("", parts);
    return new StandIn(
        maker.name,
        Body.lineOf(reference),
        Objects.requireNonNull(Body.lambdaTarget(reference)),
        "lambda$" + base + "$" + (FIRST_NUMBER + number),
        descriptorFor(reference));
  }

  boolean standsFor(MethodNode method, InvokeDynamicInsnNode reference) {
    return maker.equals(method.name)
        && line == Body.lineOf(reference)
        && target.equals(Body.lambdaTarget(reference))
        && descriptor.equals(descriptorFor(reference));
  }

  Handle handleIn(ClassNode host) {
    boolean isInterface = (host.access & Opcodes.ACC_INTERFACE) != 0;
    return new Handle(Opcodes.H_INVOKESTATIC, host.name, name, descriptor, isInterface);
  }

  MethodNode method() {
    int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
    MethodNode method = new MethodNode(access, name, descriptor, null, null);
    GeneratorAdapter code = new GeneratorAdapter(method, access, name, descriptor);
    code.visitLineNumber(line, code.mark());
    if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
      code.newInstance(Type.getObjectType(target.getOwner()));
      code.dup();
    }
    Type[] declared = inputsOf(target).toArray(new Type[0]);
    for (int i = 0; i < declared.length; i++) {
      code.loadArg(i);
      // With a cast the verifier loads no class, as it did not for the reference.
      if (!declared[i].equals(code.getArgumentTypes()[i])) {
        code.checkCast(declared[i]);
      }
    }
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          default -> Opcodes.INVOKESPECIAL;
        };
    code.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    code.returnValue();
    method.maxLocals = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
    method.maxStack = method.maxLocals + 2;
    return method;
  }

  /** The target's, with each {@code Object} replaced by the type that the caller will pass. */
  private static String descriptorFor(InvokeDynamicInsnNode reference) {
    Handle target = Objects.requireNonNull(Body.lambdaTarget(reference));
    List<Type> inputs = inputsOf(target);
    Type[] captured = Type.getArgumentTypes(reference.desc);
    Type usedAs = (Type) reference.bsmArgs[2];
    Type[] passed = usedAs.getArgumentTypes();
    for (int i = 0; i < inputs.size(); i++) {
      if (i < captured.length) {
        // The JVM wants these exact.
        inputs.set(i, captured[i]);
      } else if (inputs.get(i).getDescriptor().equals(Values.OBJECT)
          && passed[i - captured.length].getSort() == Type.OBJECT) {
        inputs.set(i, passed[i - captured.length]);
      }
    }
    Type result =
        target.getTag() == Opcodes.H_NEWINVOKESPECIAL
            ? Type.getObjectType(target.getOwner())
            : Type.getReturnType(target.getDesc());
    boolean unused = usedAs.getReturnType().equals(Type.VOID_TYPE);
    return Type.getMethodDescriptor(unused ? Type.VOID_TYPE : result, inputs.toArray(new Type[0]));
  }

  private static List<Type> inputsOf(Handle target) {
    List<Type> inputs = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (target.getTag() == Opcodes.H_INVOKEVIRTUAL
        || target.getTag() == Opcodes.H_INVOKEINTERFACE) {
      inputs.add(0, Type.getObjectType(target.getOwner()));
    }
    return inputs;
  }
}
