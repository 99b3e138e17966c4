package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds, in bytecode, which fields of a class its methods change, and which methods call which. */
final class CountWrites {
  private static final Set<String> NUMERIC =
      Set.of(
          "I",
          "J",
          "S",
          "B",
          "Ljava/util/concurrent/atomic/AtomicInteger;",
          "Ljava/util/concurrent/atomic/AtomicLong;");
  private static final List<String> MUTATORS =
      List.of(
          "getAnd",
          "increment",
          "decrement",
          "add",
          "compareAnd",
          "weakCompareAnd",
          "set",
          "lazySet",
          "updateAnd",
          "accumulateAnd",
          "put");

  private final List<ClassNode> lineage;
  private final Rules rules;

  /** The field behind each static updater, variable handle or offset. */
  private final Map<String, String> handles = new HashMap<>();

  CountWrites(List<ClassNode> lineage, Rules rules) {
    this.lineage = lineage;
    this.rules = rules;
    for (ClassNode type : lineage) {
      MethodNode initializer = Body.declared(type, "<clinit>", "()V");
      if (initializer != null) {
        findHandles(initializer);
      }
    }
  }

  /** The class that declares this instance field, or null. */
  @Nullable ClassNode declaring(String field) {
    for (ClassNode type : lineage) {
      for (FieldNode each : type.fields) {
        if (each.name.equals(field) && (each.access & Opcodes.ACC_STATIC) == 0) {
          return type;
        }
      }
    }
    return null;
  }

  /** The numeric fields that the counting methods of one kind change. */
  Set<String> changedBy(Directive kind) {
    Set<String> fields = new TreeSet<>();
    for (MethodNode method : methods(kind)) {
      fields.addAll(changedBy(method));
    }
    return fields;
  }

  /** The numeric fields that a method changes, itself or through helpers that do not count. */
  Set<String> changedBy(MethodNode method) {
    Set<String> fields = new HashSet<>();
    for (MethodNode each : withHelpers(method)) {
      fields.addAll(changedDirectlyBy(each));
    }
    return fields;
  }

  Set<String> changedDirectlyBy(MethodNode method) {
    Set<String> fields = new HashSet<>();
    String lastRead = null;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field && isOwn(field.owner)) {
        if (field.getOpcode() == Opcodes.GETSTATIC) {
          lastRead = handles.getOrDefault(field.name, lastRead);
        } else if (field.getOpcode() == Opcodes.PUTFIELD && NUMERIC.contains(field.desc)) {
          fields.add(field.name);
        } else if (field.getOpcode() == Opcodes.GETFIELD
            && field.desc.length() > 1
            && NUMERIC.contains(field.desc)) {
          lastRead = field.name;
        }
      } else if (lastRead != null
          && instruction instanceof MethodInsnNode call
          && isMutator(call)) {
        fields.add(lastRead);
      }
    }
    return fields;
  }

  /** The counting methods of one kind that have code. */
  List<MethodNode> methods(Directive kind) {
    List<MethodNode> methods = new ArrayList<>();
    for (ClassNode type : lineage) {
      for (MethodNode method : type.methods) {
        if (hasInstanceCode(method) && rules.counting(method.name, method.desc) == kind) {
          methods.add(method);
        }
      }
    }
    return methods;
  }

  /** Whether the method leaves its work to another counting method of the same object. */
  boolean forwards(MethodNode method, Directive kind) {
    for (MethodNode each : withHelpers(method)) {
      for (AbstractInsnNode instruction : each.instructions) {
        if (instruction instanceof MethodInsnNode call
            && isOwn(call.owner)
            && rules.counting(call.name, call.desc) == kind
            && (call.getOpcode() == Opcodes.INVOKESPECIAL
                || !(call.name + call.desc).equals(method.name + method.desc))
            && isOnThis(each, call)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The method, and the methods of its class that it reaches without passing a counting one. */
  Set<MethodNode> withHelpers(MethodNode method) {
    Set<MethodNode> reached = new LinkedHashSet<>(List.of(method));
    Deque<MethodNode> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      for (AbstractInsnNode instruction : pending.pop().instructions) {
        if (instruction instanceof MethodInsnNode call
            && isOwn(call.owner)
            && !call.name.equals("<init>")
            && rules.counting(call.name, call.desc) == null) {
          for (ClassNode type : lineage) {
            MethodNode helper = Body.declared(type, call.name, call.desc);
            if (helper != null && reached.add(helper)) {
              pending.add(helper);
            }
          }
        }
      }
    }
    return reached;
  }

  static boolean hasInstanceCode(MethodNode method) {
    return (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_BRIDGE)) == 0
        && method.instructions.size() > 0;
  }

  private boolean isOnThis(MethodNode method, MethodInsnNode call) {
    Flow flow = new Flow(new Body(lineage.get(0), method));
    return call.getOpcode() == Opcodes.INVOKESTATIC || flow.isThis(flow.operand(call, 0));
  }

  private boolean isOwn(String owner) {
    for (ClassNode type : lineage) {
      if (type.name.equals(owner)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isMutator(MethodInsnNode call) {
    if (call.owner.contains("/atomic/")
        || call.owner.endsWith("/VarHandle")
        || call.owner.endsWith("/Unsafe")) {
      for (String prefix : MUTATORS) {
        if (call.name.startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }

  private void findHandles(MethodNode initializer) {
    String named = null;
    for (AbstractInsnNode instruction : initializer.instructions) {
      if (instruction instanceof LdcInsnNode constant
          && constant.cst instanceof String name
          && declaring(name) != null) {
        named = name;
      } else if (named != null && instruction.getOpcode() == Opcodes.PUTSTATIC) {
        handles.put(((FieldInsnNode) instruction).name, named);
        named = null;
      }
    }
  }
}
