package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Endings;
import dev.refscope.code.Flow;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Target;
import dev.refscope.weave.Spot.Placement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the places where a method can make a field or collection lose a counted object, or could
 * release one and may not.
 */
final class LossFinder {
  private final Flow flow;
  private final Body body;
  private final Calls calls;
  private final Values values;
  private final Holdings holdings;
  private final List<Spot> spots = new ArrayList<>();

  LossFinder(Flow flow, Calls calls, Values values, Holdings holdings) {
    this.calls = calls;
    this.flow = flow;
    this.body = flow.body();
    this.values = values;
    this.holdings = holdings;
  }

  static boolean isEnding(MethodNode method) {
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      // With a key, it ends one thing among many.
      if ((parameter.getSort() != Type.OBJECT && parameter.getSort() != Type.BOOLEAN)
          || parameter.getInternalName().equals("java/lang/String")) {
        return false;
      }
    }
    return Endings.isEnding(method.name) && (method.access & Opcodes.ACC_STATIC) == 0;
  }

  /** Takes the method's other spots. */
  List<Spot> find(List<Spot> others) {
    if (values.isCountingMethod() && !values.isInCountedClass()) {
      // It is a release of what its fields hold, and its caller has the site.
      return spots;
    }
    for (AbstractInsnNode at : body.method().instructions) {
      if (!flow.isReachable(at)) {
        continue;
      }
      if (at instanceof MethodInsnNode call && holdings.holders().givesUpHolder(call)) {
        Target target = new Target(call.owner, call.name, call.desc, 0, Contract.UNKNOWN);
        spots.add(new Spot(Action.LET_GO, call, Placement.RESULT, Set.of(call), target, 0));
      } else if (at instanceof MethodInsnNode call
          && call.getOpcode() != Opcodes.INVOKESTATIC
          && !call.name.equals("<init>")) {
        findRemoval(call);
      } else if (at.getOpcode() == Opcodes.PUTFIELD || at.getOpcode() == Opcodes.PUTSTATIC) {
        findOverwrite((FieldInsnNode) at);
      } else if (at.getOpcode() == Opcodes.IRETURN && holdings.isRemovalTest(body.method())) {
        findRemovalByTest(at);
      }
    }
    // Most calls of a release are not the last one, and have nothing to let go of.
    if (!body.isStatic() && !values.isCountingMethod()) {
      findVisits(others);
    }
    return spots;
  }

  private void findRemoval(MethodInsnNode call) {
    boolean clears = call.name.equals("clear");
    if (!clears && !calls.removes(call)) {
      return;
    }
    Set<AbstractInsnNode> collection = flow.operand(call, 0);
    Target target = new Target(call.owner, call.name, call.desc, 0, Contract.UNKNOWN);
    FieldNode field = holdings.field(values.sourceOf(collection).field());
    boolean holdsCounted = holdings.holdsMany(field);
    Action loss =
        !holdsCounted && holdings.holders().holdsHolders(field) ? Action.LET_GO : Action.DROP;
    boolean holds = holdsCounted || loss == Action.LET_GO;
    if (call.owner.endsWith("Iterator")) {
      findIteratorRemoval(call, loss, target, holds);
    } else if (holds && clears) {
      spots.add(new Spot(loss, call, Placement.ELEMENTS_OF_OPERAND, collection, target, 0));
    } else if (holds
        && call.desc.endsWith(";")
        && (loss == Action.LET_GO || call.getNext().getOpcode() == Opcodes.POP)) {
      spots.add(new Spot(loss, call, Placement.RESULT, Set.of(call), target, 0));
    }
  }

  /** An iterator removes what its {@code next()} gave last, which the method may not have kept. */
  private void findIteratorRemoval(
      MethodInsnNode remove, Action loss, Target target, boolean holds) {
    Set<AbstractInsnNode> nexts = new LinkedHashSet<>();
    for (AbstractInsnNode at : body.method().instructions) {
      if (at instanceof MethodInsnNode next
          && next.name.equals("next")
          && next.owner.endsWith("Iterator")
          && flow.operand(next, 0).equals(flow.operand(remove, 0))) {
        nexts.add(next);
      }
    }
    if (!nexts.isEmpty() && (holds || values.mayBeCounted(nexts))) {
      spots.add(new Spot(loss, remove, Placement.EARLIER_RESULT, nexts, target, 0));
    }
  }

  private void findRemovalByTest(AbstractInsnNode exit) {
    int element = body.inputs().size() - 1;
    Set<AbstractInsnNode> value = Set.of(flow.input(element));
    boolean holder = holdings.holders().isHolder(body.inputs().get(element));
    if ((holder || values.mayBeCounted(value) || holdings.isEvictionTest(body.method()))
        && flow.local(exit, body.slotOf(element)).equals(value)) {
      spots.add(
          new Spot(
              holder ? Action.LET_GO : Action.DROP,
              exit,
              Placement.LOCAL_IF_TRUE,
              value,
              new Target(
                  "",
                  holdings.isEvictionTest(body.method()) ? body.method().name : "removeIf",
                  "()",
                  0,
                  Contract.UNKNOWN),
              body.slotOf(element)));
    }
  }

  private void findOverwrite(FieldInsnNode store) {
    FieldNode field = holdings.field(Values.fieldName(store));
    boolean isOwn = store.getOpcode() == Opcodes.PUTSTATIC || flow.isThis(flow.stack(store, 1));
    if (field == null || !isOwn || body.method().name.startsWith("<")) {
      return;
    }
    if (holdings.holdsOne(field) && !values.isAlias(store.owner, field)) {
      spots.add(Spot.ofField(Action.DROP, store, Placement.FIELD, store.owner, field));
    } else if (holdings.holders().holdsHolder(field)) {
      spots.add(Spot.ofField(Action.LET_GO, store, Placement.FIELD, store.owner, field));
    }
  }

  /** Notes that a method ran which releases a field on some path, or is named as if it should. */
  private void findVisits(List<Spot> others) {
    Set<String> released = new HashSet<>();
    for (Spot spot : others) {
      if (spot.action() == Action.CALL_RELEASE) {
        released.add(values.sourceOf(spot.value()).field());
      }
    }
    String owner = body.owner().name;
    // A record's accessor may have the name of an ending.
    boolean ending = isEnding(body.method()) && !isAccessor();
    for (FieldNode field : holdings.instanceFields()) {
      if (body.method().name.equals("<init>")) {
        if (holdings.holdsOne(field) && !values.isAlias(owner, field)) {
          spots.add(Spot.ofField(Action.VISIT, null, Placement.FIELD_ON_ABORT, owner, field));
        }
      } else if (holdings.holdsOne(field)
          && (ending || released.contains(owner + "." + field.name))) {
        spots.add(Spot.ofField(Action.VISIT, null, Placement.FIELD, owner, field));
      } else if (ending && holdings.holdsMany(field)) {
        spots.add(Spot.ofField(Action.VISIT, null, Placement.ELEMENTS_OF_FIELD, owner, field));
      } else if (ending
          && Endings.isCloser(body.method().name)
          && holdings.holders().holdsHolders(field)) {
        spots.add(Spot.ofField(Action.LET_GO, null, Placement.ELEMENTS_OF_FIELD, owner, field));
      }
    }
  }

  private boolean isAccessor() {
    FieldNode field = holdings.field(body.owner().name + "." + body.method().name);
    return field != null && body.method().desc.equals("()" + field.desc);
  }
}
