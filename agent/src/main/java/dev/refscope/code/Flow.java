package dev.refscope.code;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Where each value in a method comes from. An <em>origin</em> is the instruction that produced a
 * value, seen through copies and local variables; each input has a stand-in instruction.
 */
public final class Flow {
  private final Body body;
  private final List<Type> inputTypes;
  private final List<AbstractInsnNode> inputs = new ArrayList<>();
  private final Map<AbstractInsnNode, Frame<SourceValue>> frames = new HashMap<>();

  /** Analyses the method as it is now. Instructions added later do not disturb the result. */
  public Flow(Body body) {
    this.body = body;
    this.inputTypes = body.inputs();
    try {
      Frame<SourceValue>[] found =
          new Analyzer<>(new Origins()).analyze(body.owner().name, body.method());
      int index = 0;
      for (AbstractInsnNode instruction : body.method().instructions) {
        if (index < found.length && found[index] != null) {
          frames.put(instruction, found[index]);
        }
        index++;
      }
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException("cannot analyse " + body.method().name, e);
    }
  }

  /** How many values a call or a lambda's capture takes, with the receiver. */
  public static int operandCount(AbstractInsnNode call) {
    if (call instanceof MethodInsnNode method) {
      return Type.getArgumentCount(method.desc)
          + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
    }
    return Type.getArgumentCount(((InvokeDynamicInsnNode) call).desc);
  }

  public Body body() {
    return body;
  }

  public boolean isReachable(AbstractInsnNode instruction) {
    return frames.containsKey(instruction);
  }

  /** The origins of the value this far below the top of the stack, before the instruction. */
  public Set<AbstractInsnNode> stack(AbstractInsnNode instruction, int depth) {
    Frame<SourceValue> frame = frames.get(instruction);
    return frame == null || depth >= frame.getStackSize()
        ? Set.of()
        : frame.getStack(frame.getStackSize() - 1 - depth).insns;
  }

  /** The origins of a call's operand; the receiver, if there is one, is operand 0. */
  public Set<AbstractInsnNode> operand(AbstractInsnNode call, int index) {
    return stack(call, operandCount(call) - 1 - index);
  }

  /** The call whose last argument is the array literal that this instruction fills, or null. */
  public @Nullable MethodInsnNode callWithVarargs(AbstractInsnNode store) {
    Set<AbstractInsnNode> array = stack(store, 2);
    if (array.size() != 1
        || array.iterator().next().getOpcode() != Opcodes.ANEWARRAY
        || !array.equals(stack(store, 3))) {
      return null;
    }
    for (AbstractInsnNode at = store; at != null; at = at.getNext()) {
      if (at.getOpcode() == Opcodes.AASTORE
          && stack(at, 2).equals(array)
          && at.getNext().getOpcode() != Opcodes.DUP) {
        do {
          at = at.getNext();
        } while (at.getOpcode() < 0);
        return at instanceof MethodInsnNode call ? call : null;
      }
    }
    return null;
  }

  /** The origins of a local variable, before the instruction. */
  public Set<AbstractInsnNode> local(AbstractInsnNode instruction, int slot) {
    Frame<SourceValue> frame = frames.get(instruction);
    return frame == null ? Set.of() : frame.getLocal(slot).insns;
  }

  public AbstractInsnNode input(int index) {
    return inputs.get(index);
  }

  /** The index of the input that this origin stands for, or -1. */
  public int inputIndex(AbstractInsnNode origin) {
    return inputs.indexOf(origin);
  }

  public boolean isThis(Set<AbstractInsnNode> origins) {
    return !body.isStatic() && origins.size() == 1 && origins.contains(inputs.get(0));
  }

  /**
   * Follows origins back through casts, and through whatever else {@code through} maps to earlier
   * origins. It returns an empty set for an instruction where the search ends.
   */
  public Set<AbstractInsnNode> roots(
      Set<AbstractInsnNode> origins, Function<AbstractInsnNode, Set<AbstractInsnNode>> through) {
    Set<AbstractInsnNode> roots = new LinkedHashSet<>();
    Set<AbstractInsnNode> seen = new HashSet<>();
    Deque<AbstractInsnNode> pending = new ArrayDeque<>(origins);
    while (!pending.isEmpty()) {
      AbstractInsnNode origin = pending.pop();
      if (seen.add(origin)) {
        Set<AbstractInsnNode> earlier =
            origin.getOpcode() == Opcodes.CHECKCAST ? stack(origin, 0) : through.apply(origin);
        if (earlier.isEmpty()) {
          roots.add(origin);
        }
        pending.addAll(earlier);
      }
    }
    return roots;
  }

  /** The declared type of what an origin produces; {@code Object} where it has none. */
  public Type typeOf(AbstractInsnNode origin) {
    int input = inputIndex(origin);
    if (input >= 0) {
      return inputTypes.get(input);
    } else if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (origin instanceof FieldInsnNode field) {
      return Type.getType(field.desc);
    } else if (origin instanceof TypeInsnNode typed && origin.getOpcode() != Opcodes.INSTANCEOF) {
      Type type = Type.getObjectType(typed.desc);
      return origin.getOpcode() == Opcodes.ANEWARRAY
          ? Type.getType("[" + type.getDescriptor())
          : type;
    } else if (origin.getOpcode() == Opcodes.AALOAD) {
      for (AbstractInsnNode array : stack(origin, 1)) {
        String descriptor =
            array.getOpcode() == Opcodes.AALOAD ? "" : typeOf(array).getDescriptor();
        if (descriptor.startsWith("[")) {
          return Type.getType(descriptor.substring(1));
        }
      }
    }
    return Type.getType(Object.class);
  }

  private final class Origins extends SourceInterpreter {
    Origins() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      AbstractInsnNode standIn = new VarInsnNode(Opcodes.ALOAD, local);
      inputs.add(standIn);
      return new SourceValue(type.getSize(), standIn);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }
  }
}
