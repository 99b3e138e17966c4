package dev.refscope.scan;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
import dev.refscope.ledger.Memory;
import dev.refscope.site.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jdk.internal.access.SharedSecrets;
import jdk.internal.reflect.ConstantPool;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The source of a lambda's class.
 *
 * @param body the method that it runs; its first inputs are the captures
 * @param madeAt the line with the lambda
 * @param names the captured variables' names, as far as the class file has them
 */
record Lambda(Handle body, Place madeAt, List<String> names) {

  static boolean isLambda(Class<?> type) {
    return type.isHidden() && type.getName().contains("$$Lambda");
  }

  static String host(Class<?> type) {
    return Names.of(type).substring(0, type.getName().indexOf("$$Lambda"));
  }

  /** Matches the methods that the class calls with the lambdas in its host's class file. */
  static @Nullable Lambda of(Class<?> type, ClassFiles files) {
    ClassNode host = files.code(host(type));
    Set<String> called = calledMethods(type);
    for (MethodNode method : host == null ? List.<MethodNode>of() : host.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        Handle body = Body.lambdaTarget(instruction);
        if (body != null
            && called.contains(body.getName() + body.getDesc())
            && Flow.operandCount(instruction) == Memory.declaredFields(type).size()) {
          Place madeAt =
              Place.of(new Body(Objects.requireNonNull(host), method), Body.lineOf(instruction));
          return new Lambda(body, madeAt, names(new Body(host, method), instruction));
        }
      }
    }
    return null;
  }

  private static Set<String> calledMethods(Class<?> type) {
    Set<String> called = new HashSet<>();
    ConstantPool pool = SharedSecrets.getJavaLangAccess().getConstantPool(type);
    for (int index = 1; index < pool.getSize(); index++) {
      ConstantPool.Tag tag = pool.getTagAt(index);
      if (tag == ConstantPool.Tag.METHODREF || tag == ConstantPool.Tag.INTERFACEMETHODREF) {
        String[] member = pool.getMemberRefInfoAt(index);
        called.add(member[1] + member[2]);
      }
    }
    return called;
  }

  /** The variables that are loaded just before the lambda is made. */
  private static List<String> names(Body maker, AbstractInsnNode made) {
    String[] names = new String[Flow.operandCount(made)];
    AbstractInsnNode at = made.getPrevious();
    for (int capture = names.length - 1; capture >= 0; capture--) {
      // A bound method reference checks its receiver for null in between.
      while (at != null
          && (at.getOpcode() < 0
              || at.getOpcode() == Opcodes.POP
              || at.getOpcode() == Opcodes.DUP
              || (at instanceof MethodInsnNode call && call.name.equals("requireNonNull")))) {
        at = at.getPrevious();
      }
      names[capture] =
          at instanceof VarInsnNode load
              ? nameOf(maker, load, capture)
              : at instanceof FieldInsnNode field ? field.name : "value " + (capture + 1);
      at = at == null ? null : at.getPrevious();
    }
    return List.of(names);
  }

  private static String nameOf(Body maker, VarInsnNode load, int capture) {
    if (load.var == 0 && !maker.isStatic()) {
      return "this";
    }
    InsnList code = maker.method().instructions;
    for (LocalVariableNode variable :
        maker.method().localVariables == null
            ? List.<LocalVariableNode>of()
            : maker.method().localVariables) {
      if (variable.index == load.var
          && code.indexOf(variable.start) <= code.indexOf(load)
          && code.indexOf(load) <= code.indexOf(variable.end)) {
        return variable.name;
      }
    }
    return "variable " + (capture + 1);
  }
}
