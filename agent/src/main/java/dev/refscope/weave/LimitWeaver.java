package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
import dev.refscope.hooks.Op;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Has a method report the size limit that it sets or tests for a container of counted objects. A
 * cache that fills steadily looks just like a leak, and only its limit tells them apart.
 */
final class LimitWeaver {
  private static final Set<String> BOUNDED_QUEUES =
      Set.of(
          "java/util/concurrent/ArrayBlockingQueue",
          "java/util/concurrent/LinkedBlockingQueue",
          "java/util/concurrent/LinkedBlockingDeque");

  private final Body body;
  private final Holdings holdings;
  private final Map<AbstractInsnNode, InsnList> hooks = new LinkedHashMap<>();

  /** Reads the method, which must not have been woven yet. */
  LimitWeaver(Body body, Holdings holdings) {
    this.body = body;
    this.holdings = holdings;
    boolean mayHaveLimit = holdings.hasContainer() || holdings.isEvictionTest(body.method());
    Flow flow = null;
    for (AbstractInsnNode at : body.method().instructions) {
      if (at instanceof MethodInsnNode call && isCacheLimit(call)) {
        hook(at, Names.outermost(body.owner().name), Opcodes.DUP2, Opcodes.L2I);
      } else if (at instanceof MethodInsnNode call
          && mayHaveLimit
          && (isSize(call) || isBoundedQueue(call))) {
        flow = flow == null ? new Flow(body) : flow;
      }
    }
    if (flow != null) {
      find(flow);
    }
  }

  /** Weaves the method, and says whether it changed. */
  boolean weave() {
    for (Map.Entry<AbstractInsnNode, InsnList> each : hooks.entrySet()) {
      body.method().instructions.insertBefore(each.getKey(), each.getValue());
    }
    body.method().maxStack += hooks.isEmpty() ? 0 : Probes.MAX_STACK;
    return !hooks.isEmpty();
  }

  private void find(Flow flow) {
    for (AbstractInsnNode at : body.method().instructions) {
      if (at.getOpcode() >= Opcodes.IF_ICMPEQ && at.getOpcode() <= Opcodes.IF_ICMPLE) {
        findTest(flow, at, 0, Opcodes.DUP);
        findTest(flow, at, 1, Opcodes.DUP2, Opcodes.POP);
      } else if (at instanceof MethodInsnNode call
          && isBoundedQueue(call)
          && call.getNext() instanceof FieldInsnNode store) {
        hook(at, countedContainer(store), Opcodes.DUP);
      }
    }
  }

  private void findTest(Flow flow, AbstractInsnNode test, int limitDepth, int... copyLimit) {
    if (isFixed(only(flow.stack(test, limitDepth)))
        && only(flow.stack(test, 1 - limitDepth)) instanceof MethodInsnNode size
        && isSize(size)) {
      Set<AbstractInsnNode> container = flow.operand(size, 0);
      if (only(container) instanceof FieldInsnNode field) {
        hook(test, countedContainer(field), copyLimit);
      } else if (flow.isThis(container) && holdings.isEvictionTest(body.method())) {
        hook(test, body.owner().name, copyLimit);
      }
    }
  }

  /** Neither the index of a loop nor a high-water mark, which rise with the size. */
  private boolean isFixed(@Nullable AbstractInsnNode limit) {
    if (limit instanceof FieldInsnNode read) {
      FieldNode own = holdings.field(Values.fieldName(read));
      return (own != null && (own.access & Opcodes.ACC_FINAL) != 0)
          || holdings.isEvictionTest(body.method());
    }
    return limit instanceof IntInsnNode || limit instanceof LdcInsnNode;
  }

  private @Nullable String countedContainer(FieldInsnNode field) {
    String name = Values.fieldName(field);
    return holdings.holdsMany(holdings.field(name)) ? name : null;
  }

  private void hook(AbstractInsnNode at, @Nullable String container, int... copyLimit) {
    if (container != null) {
      InsnList code = new InsnList();
      for (int opcode : copyLimit) {
        code.add(new InsnNode(opcode));
      }
      code.add(Probes.rareWithArgument(container, Op.LIMIT));
      hooks.put(at, code);
    }
  }

  private static @Nullable AbstractInsnNode only(Set<AbstractInsnNode> origins) {
    return origins.size() == 1 ? origins.iterator().next() : null;
  }

  private static boolean isSize(MethodInsnNode call) {
    return call.name.equals("size")
        && call.desc.equals("()I")
        && call.getOpcode() != Opcodes.INVOKESTATIC;
  }

  private static boolean isBoundedQueue(MethodInsnNode call) {
    return call.name.equals("<init>")
        && call.desc.equals("(I)V")
        && BOUNDED_QUEUES.contains(call.owner);
  }

  /** The usual name in the builders of cache libraries. */
  private static boolean isCacheLimit(MethodInsnNode call) {
    return call.name.equals("maximumSize") && call.desc.startsWith("(J)");
  }
}
