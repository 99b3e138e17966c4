package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
import dev.refscope.hooks.Op;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Has a method report the limit that it sets or tests for a container of counted objects. A cache
 * that fills steadily looks just like a leak, and only its limit tells them apart.
 */
final class LimitWeaver {
  private static final Set<String> BOUNDED_QUEUES =
      Set.of(
          "java/util/concurrent/ArrayBlockingQueue",
          "java/util/concurrent/LinkedBlockingQueue",
          "java/util/concurrent/LinkedBlockingDeque");

  /**
   * The usual names, in the builders of cache libraries, of limits that are no number of objects.
   */
  private static final Set<String> OTHER_CACHE_LIMITS =
      Set.of("maximumWeight", "expireAfter", "expireAfterWrite", "expireAfterAccess");

  private record Capacity(AbstractInsnNode at, String container, InsnList copy) {}

  private record Comparison(AbstractInsnNode at, String name) {}

  private final Body body;
  private final Holdings holdings;
  private final List<Capacity> capacities = new ArrayList<>();
  private final List<Comparison> comparisons = new ArrayList<>();

  /** Reads the method, which must not have been woven yet. */
  LimitWeaver(Body body, Holdings holdings, Measures measures) {
    this.body = body;
    this.holdings = holdings;
    boolean compares = false;
    for (AbstractInsnNode at : body.method().instructions) {
      findCapacity(at);
      compares |= isComparison(at) || at.getOpcode() == Opcodes.ISUB || isRoomLeft(at);
    }
    if (compares && measures.mayBeIn(body.method())) {
      findComparisons(new Flow(body), measures);
    }
  }

  /** Weaves the method, and says whether it changed. */
  boolean weave() {
    MethodNode method = body.method();
    for (Capacity each : capacities) {
      each.copy.add(Probes.rareWithArgument(each.container, Op.CAPACITY));
      method.instructions.insertBefore(each.at, each.copy);
    }
    for (Comparison each : comparisons) {
      if (isRoomLeft(each.at)) {
        InsnList room = Probes.list(new InsnNode(Opcodes.DUP), new InsnNode(Opcodes.I2F));
        method.instructions.insert(each.at, reportGap(room, each));
      } else {
        method.instructions.insertBefore(each.at, reportDifference(each));
      }
    }
    boolean changed = !capacities.isEmpty() || !comparisons.isEmpty();
    method.maxStack += changed ? Probes.MAX_STACK : 0;
    return changed;
  }

  private void findCapacity(AbstractInsnNode at) {
    if (at instanceof MethodInsnNode call
        && call.name.equals("maximumSize")
        && call.desc.startsWith("(J)")) {
      addCapacity(at, builder(), new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.L2I));
    } else if (at instanceof MethodInsnNode call && OTHER_CACHE_LIMITS.contains(call.name)) {
      addCapacity(at, builder(), new LdcInsnNode(Op.NO_LIMIT - 1));
    } else if (at.getNext() instanceof FieldInsnNode store && isBounded(at, store)) {
      addCapacity(at, Values.fieldName(store), new InsnNode(Opcodes.DUP));
    }
  }

  private String builder() {
    return Names.outermost(body.owner().name);
  }

  /** Whether it makes a queue with a capacity, or an array that no larger one can replace. */
  private boolean isBounded(AbstractInsnNode at, FieldInsnNode store) {
    boolean queue =
        at instanceof MethodInsnNode call
            && call.name.equals("<init>")
            && call.desc.equals("(I)V")
            && BOUNDED_QUEUES.contains(call.owner);
    @Nullable FieldNode field =
        queue || at.getOpcode() == Opcodes.ANEWARRAY
            ? holdings.field(Values.fieldName(store))
            : null;
    return field != null
        && holdings.holdsMany(field)
        && (queue || (field.access & Opcodes.ACC_FINAL) != 0);
  }

  private void addCapacity(AbstractInsnNode at, String container, AbstractInsnNode... copy) {
    capacities.add(new Capacity(at, container, Probes.list(copy)));
  }

  private void findComparisons(Flow flow, Measures measures) {
    MethodNode method = body.method();
    Set<AbstractInsnNode> found = new LinkedHashSet<>();
    for (AbstractInsnNode at : method.instructions) {
      if (isComparison(at) || isRoomLeft(at)) {
        found.add(at);
      } else if (at.getOpcode() >= Opcodes.IFLT && at.getOpcode() <= Opcodes.IFLE) {
        // A difference that is tested against zero compares its two terms.
        for (AbstractInsnNode origin : flow.stack(at, 0)) {
          if (origin.getOpcode() == Opcodes.ISUB) {
            found.add(origin);
          }
        }
      }
    }
    for (AbstractInsnNode at : found) {
      Set<AbstractInsnNode> sides = new LinkedHashSet<>(flow.stack(at, 0));
      sides.addAll(isRoomLeft(at) ? Set.of() : flow.stack(at, 1));
      for (String container : isLoopTest(sides) ? Set.<String>of() : measures.of(flow, sides)) {
        String place = method.name + method.desc + method.instructions.indexOf(at);
        comparisons.add(new Comparison(at, container + " " + place));
      }
    }
  }

  /** A loop over a container is no limit, and too hot for a hook. */
  private static boolean isLoopTest(Set<AbstractInsnNode> sides) {
    for (AbstractInsnNode origin : sides) {
      if (origin.getOpcode() == Opcodes.IINC) {
        return true;
      }
    }
    return false;
  }

  private InsnList reportDifference(Comparison comparison) {
    boolean wide = comparison.at.getOpcode() == Opcodes.LCMP;
    Type type = wide ? Type.LONG_TYPE : Type.INT_TYPE;
    int right = body.method().maxLocals;
    InsnList difference =
        Probes.list(
            new VarInsnNode(type.getOpcode(Opcodes.ISTORE), right),
            new InsnNode(wide ? Opcodes.DUP2 : Opcodes.DUP),
            new VarInsnNode(type.getOpcode(Opcodes.ILOAD), right),
            new InsnNode(type.getOpcode(Opcodes.ISUB)),
            new InsnNode(wide ? Opcodes.L2F : Opcodes.I2F));
    InsnList code = reportGap(difference, comparison);
    code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), right));
    return code;
  }

  /** Completes code that leaves the gap on the stack as a float, which suits any size of gap. */
  private static InsnList reportGap(InsnList code, Comparison comparison) {
    code.add(
        new MethodInsnNode(Opcodes.INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I"));
    code.add(Probes.rareWithArgument(comparison.name, Op.GAP));
    return code;
  }

  private static boolean isRoomLeft(AbstractInsnNode at) {
    return at instanceof MethodInsnNode call
        && call.name.equals("remainingCapacity")
        && call.desc.equals("()I")
        && call.getOpcode() != Opcodes.INVOKESTATIC;
  }

  private static boolean isComparison(AbstractInsnNode at) {
    int opcode = at.getOpcode();
    return opcode == Opcodes.LCMP || (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE);
  }
}
