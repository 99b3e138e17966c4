package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Which numbers in a class measure its containers of counted objects: a size, a running total, or
 * something read from an element, such as its time of arrival.
 */
final class Measures {
  private static final Set<String> ATOMIC_SUMS =
      Set.of("add", "addAndGet", "getAndAdd", "decrement", "decrementAndGet", "getAndDecrement");

  private final Holdings holdings;

  /** The containers that each field measures, or is. */
  private final Map<String, Set<String>> byField = new HashMap<>();

  private final Set<String> containers = new LinkedHashSet<>();

  Measures(ClassNode type, Holdings holdings) {
    this.holdings = holdings;
    for (MethodNode method : holdings.hasContainer() ? type.methods : List.<MethodNode>of()) {
      read(method);
    }
  }

  /** A quick look that spares most methods the analysis. */
  boolean mayBeIn(MethodNode method) {
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof FieldInsnNode use && byField.containsKey(Values.fieldName(use))) {
        return true;
      }
    }
    return holdings.isRemovalTest(method);
  }

  /** The containers that a number is a measure of. */
  Set<String> of(Flow flow, Set<AbstractInsnNode> number) {
    Body body = flow.body();
    Set<String> measured = new LinkedHashSet<>();
    for (AbstractInsnNode root : flow.roots(number, new Earlier(flow))) {
      if (root instanceof FieldInsnNode read) {
        measured.addAll(byField.getOrDefault(Values.fieldName(read), Set.of()));
      } else if (flow.inputIndex(root) >= 0 && holdings.isEvictionTest(body.method())) {
        measured.add(body.owner().name);
      } else if (flow.inputIndex(root) >= 0 && holdings.isRemovalTest(body.method())) {
        measured.addAll(containers);
      }
    }
    return measured;
  }

  /** A total is a sum that is kept up where a container is used. */
  private void read(MethodNode method) {
    Set<String> used = new LinkedHashSet<>();
    Set<String> measures = new HashSet<>();
    String atomic = null;
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof FieldInsnNode use) {
        String name = Values.fieldName(use);
        if (holdings.holdsMany(holdings.field(name))) {
          used.add(name);
          link(name, Set.of(name));
        } else if (storesSum(use)) {
          measures.add(name);
        } else if (use.desc.startsWith("Ljava/util/concurrent/atomic/")) {
          atomic = name;
        }
      } else if (at instanceof MethodInsnNode call
          && atomic != null
          && call.owner.startsWith("java/util/concurrent/atomic/")
          && ATOMIC_SUMS.contains(call.name)) {
        measures.add(atomic);
      }
    }
    containers.addAll(used);
    for (String total : used.isEmpty() ? Set.<String>of() : measures) {
      link(total, used);
    }
  }

  private void link(String field, Set<String> measured) {
    Set<String> all = new LinkedHashSet<>(byField.getOrDefault(field, Set.of()));
    all.addAll(measured);
    byField.put(field, all);
  }

  /** One that only ever gains 1 is a sequence number. */
  private static boolean storesSum(FieldInsnNode use) {
    if (use.getOpcode() != Opcodes.PUTFIELD && use.getOpcode() != Opcodes.PUTSTATIC) {
      return false;
    }
    AbstractInsnNode sum = before(use);
    AbstractInsnNode term = before(sum);
    return sum != null
        && term != null
        && switch (sum.getOpcode()) {
          case Opcodes.ISUB, Opcodes.LSUB -> true;
          case Opcodes.IADD, Opcodes.LADD ->
              term.getOpcode() != Opcodes.ICONST_1 && term.getOpcode() != Opcodes.LCONST_1;
          default -> false;
        };
  }

  private static @Nullable AbstractInsnNode before(@Nullable AbstractInsnNode instruction) {
    AbstractInsnNode at = instruction == null ? null : instruction.getPrevious();
    while (at != null
        && (at.getOpcode() < 0
            || (at.getOpcode() >= Opcodes.DUP && at.getOpcode() <= Opcodes.DUP2_X2))) {
      at = at.getPrevious();
    }
    return at;
  }

  /** What a number was computed from, or read out of. */
  private final class Earlier implements Function<AbstractInsnNode, Set<AbstractInsnNode>> {
    private final Flow flow;

    Earlier(Flow flow) {
      this.flow = flow;
    }

    @Override
    public Set<AbstractInsnNode> apply(AbstractInsnNode origin) {
      int opcode = origin.getOpcode();
      if (opcode >= Opcodes.IADD && opcode <= Opcodes.DDIV) {
        Set<AbstractInsnNode> both = new HashSet<>(flow.stack(origin, 0));
        both.addAll(flow.stack(origin, 1));
        return both;
      } else if (origin instanceof MethodInsnNode call) {
        return opcode == Opcodes.INVOKESTATIC ? Set.of() : flow.operand(call, 0);
      } else if (origin instanceof FieldInsnNode read) {
        return opcode == Opcodes.GETFIELD && !byField.containsKey(Values.fieldName(read))
            ? flow.stack(read, 0)
            : Set.of();
      }
      return opcode == Opcodes.I2L || opcode == Opcodes.L2I ? flow.stack(origin, 0) : Set.of();
    }
  }
}
