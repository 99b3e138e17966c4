package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.hooks.Bridge;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Target;
import dev.refscope.weave.Spot.Placement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the places where one application method handles counted objects. */
final class SpotFinder {
  private final Flow flow;
  private final Body body;
  private final Catalog catalog;
  private final Calls calls;
  private final Values values;
  private final KeepFinder keeps;
  private final List<Spot> spots = new ArrayList<>();

  SpotFinder(Flow flow, Catalog catalog, Calls calls, Values values, Holdings holdings) {
    this.keeps = new KeepFinder(flow, values, holdings, spots);
    this.flow = flow;
    this.body = flow.body();
    this.catalog = catalog;
    this.calls = calls;
    this.values = values;
  }

  List<Spot> find() {
    findInputs();
    for (AbstractInsnNode at : body.method().instructions) {
      if (!flow.isReachable(at)) {
        continue;
      }
      if (at instanceof MethodInsnNode call && !call.owner.equals(Bridge.NAME)) {
        findOperands(call);
        findResult(call);
      } else if (Body.lambdaTarget(at) != null) {
        findCaptures(at, Objects.requireNonNull(Body.lambdaTarget(at)));
      } else if (at.getOpcode() == Opcodes.PUTFIELD || at.getOpcode() == Opcodes.PUTSTATIC) {
        keeps.findFieldStore((FieldInsnNode) at);
      } else if (at.getOpcode() == Opcodes.AASTORE && values.mayBeCounted(flow.stack(at, 0))) {
        findArrayStore(at);
      } else if (at.getOpcode() == Opcodes.ARETURN
          && values.mayBeCounted(flow.stack(at, 0))
          && !flow.isThis(values.identity(flow.stack(at, 0)))) {
        spots.add(
            new Spot(Action.RETURN, at, Placement.TOP_OF_STACK, flow.stack(at, 0), Target.NONE, 0));
      }
    }
    dropForwarding();
    return onlyWraps() || onlyUnwraps() ? new ArrayList<>() : spots;
  }

  /** A view's constructor that changes no count is part of its caller's {@code new}. */
  private boolean onlyWraps() {
    if (!body.method().name.equals("<init>")
        || !catalog.ownRules(body.owner().name).has(Directive.FORWARDS)) {
      return false;
    }
    for (Spot spot : spots) {
      if (spot.action() == Action.CALL_RETAIN || spot.action() == Action.CALL_RELEASE) {
        return false;
      }
    }
    return true;
  }

  /** A getter of what a view or message stands for, whose callers treat both as one. */
  private boolean onlyUnwraps() {
    MethodNode method = body.method();
    return spots.size() == 1
        && spots.get(0).action() == Action.RETURN
        && method.desc.startsWith("()")
        && !body.isStatic()
        && calls.returnsOperand(
            new MethodInsnNode(Opcodes.INVOKEVIRTUAL, body.owner().name, method.name, method.desc));
  }

  /** A counting method that passes the call on is part of the count; its caller has the site. */
  private void dropForwarding() {
    if (!values.isCountingMethod()) {
      return;
    }
    boolean counted = values.isInCountedClass();
    for (Iterator<Spot> each = spots.iterator(); each.hasNext(); ) {
      Spot spot = each.next();
      if (!counted || values.identity(spot.value()).contains(flow.input(0))) {
        each.remove();
      }
    }
  }

  private void findInputs() {
    MethodNode method = body.method();
    int first = body.isStatic() ? 0 : 1;
    Contract contract = calls.contract(body.owner().name, method.name, method.desc);
    int message = contract == Contract.UNKNOWN ? -1 : values.messageArgument(method.desc);
    if (message >= 0) {
      values.suspect(Set.of(flow.input(first + message)));
    }
    for (int input = first; input < body.inputs().size() && input < Long.SIZE; input++) {
      Set<AbstractInsnNode> value = Set.of(flow.input(input));
      if (values.mayBeCounted(value)) {
        Target self =
            new Target(
                body.owner().name,
                method.name,
                method.desc,
                input,
                message < 0 || input == first + message ? contract : Contract.UNKNOWN);
        spots.add(new Spot(Action.ENTER, null, Placement.INPUT, value, self, input));
      }
    }
  }

  private void findOperands(MethodInsnNode call) {
    if (calls.opensPool(call)) {
      spots.add(
          new Spot(
              Action.PASS, call, Placement.NONE, Set.of(), target(call, 0, Contract.UNKNOWN), 0));
    }
    Action counting = calls.counting(call);
    int message = values.messageOperand(call);
    int first =
        call.getOpcode() == Opcodes.INVOKESTATIC || (message == 0 && !call.name.equals("<init>"))
            ? 0
            : 1;
    for (int operand = first; operand < Flow.operandCount(call); operand++) {
      Set<AbstractInsnNode> value = flow.operand(call, operand);
      if (!values.mayBeCounted(value)
          || (counting != null && operand != message)
          || (counting == null && operand == 0 && calls.returnsOperand(call))) {
        continue;
      }
      if (counting != null) {
        spots.add(
            new Spot(
                counting,
                call,
                Placement.OPERAND,
                value,
                target(call, operand, Contract.UNKNOWN),
                operand));
      } else if (calls.keeps(call)) {
        if (call.name.startsWith("compareAndSet") && operand != KeepFinder.keptOperand(call)) {
          continue;
        }
        keeps.addKept(
            call,
            Placement.OPERAND,
            value,
            first == 0 ? Set.of() : flow.operand(call, 0),
            target(call, operand, Contract.KEEPS));
      } else if (calls.removes(call) && call.getOpcode() != Opcodes.INVOKESTATIC) {
        spots.add(
            new Spot(
                Action.DROP,
                call,
                Placement.OPERAND,
                flow.operand(call, 0),
                target(call, operand, Contract.UNKNOWN),
                operand));
      } else if (!isOnlyRead(call)) {
        spots.add(
            new Spot(
                Action.PASS,
                call,
                Placement.OPERAND,
                value,
                target(call, operand, calls.contract(call.owner, call.name, call.desc)),
                operand));
      }
    }
  }

  /** Whether the callee surely neither counts nor keeps its argument, so that no step is due. */
  private boolean isOnlyRead(MethodInsnNode call) {
    return call.owner.equals("java/lang/StringBuilder")
        || call.owner.equals("java/lang/String")
        || (catalog.rules(call.owner).lists(Directive.FLUENT, call.name, call.desc)
            && calls.contract(call.owner, call.name, call.desc) == Contract.UNKNOWN);
  }

  private void findResult(MethodInsnNode call) {
    if (call.name.equals("<init>")) {
      if (catalog.isOfInterest(call.owner) && isLeftOnStack(call)) {
        spots.add(
            new Spot(
                Action.NEW,
                call,
                Placement.RESULT,
                flow.operand(call, 0),
                target(call, 0, Contract.UNKNOWN),
                0));
      }
      return;
    }
    if (calls.fillsReceiver(call)) {
      spots.add(
          new Spot(
              Action.RESULT,
              call,
              Placement.RECEIVER_AFTER,
              flow.operand(call, 0),
              target(call, 0, Contract.UNKNOWN),
              0));
    }
    if (Type.getReturnType(call.desc).getSort() != Type.OBJECT || calls.returnsOperand(call)) {
      return;
    }
    boolean removes =
        call.getOpcode() != Opcodes.INVOKESTATIC && (calls.removes(call) || unpacks(call));
    Target target =
        target(
            call,
            0,
            removes
                ? Contract.TAKES
                : calls.isOnContainer(call) ? Contract.KEEPS : Contract.UNKNOWN);
    if (values.mayBeCounted(Set.of(call)) || keeps.computes(call)) {
      spots.add(new Spot(Action.RESULT, call, Placement.RESULT, Set.of(call), target, 0));
    }
  }

  /** Whether it opens an entry that has been removed, or an optional that no field keeps. */
  private boolean unpacks(MethodInsnNode call) {
    Set<AbstractInsnNode> receiver = flow.operand(call, 0);
    if (call.owner.equals("java/util/Optional")) {
      return values.sourceOf(receiver).field().isEmpty();
    }
    return call.owner.equals("java/util/Map$Entry")
        && receiver.size() == 1
        && receiver.iterator().next() instanceof MethodInsnNode earlier
        && calls.removes(earlier);
  }

  /** Whether a constructor call leaves the object on top of the stack, as it does after javac. */
  private boolean isLeftOnStack(MethodInsnNode constructor) {
    Set<AbstractInsnNode> made = flow.operand(constructor, 0);
    return made.size() == 1
        && made.iterator().next().getOpcode() == Opcodes.NEW
        && made.equals(flow.stack(constructor, Flow.operandCount(constructor)));
  }

  private void findCaptures(AbstractInsnNode at, Handle lambda) {
    for (int operand = 0; operand < Flow.operandCount(at); operand++) {
      if (values.mayBeCounted(flow.operand(at, operand))) {
        boolean releases =
            operand == 0
                && calls.counting(
                        new MethodInsnNode(
                            Opcodes.INVOKEVIRTUAL,
                            lambda.getOwner(),
                            lambda.getName(),
                            lambda.getDesc()))
                    == Action.CALL_RELEASE;
        Target target =
            new Target(
                lambda.getOwner(),
                lambda.getName(),
                lambda.getDesc(),
                operand,
                releases ? Contract.TAKES : Contract.UNKNOWN);
        spots.add(
            new Spot(
                Action.CAPTURE, at, Placement.OPERAND, flow.operand(at, operand), target, operand));
      }
    }
  }

  /** An element of variable arguments is an argument, and any other is kept by its array. */
  private void findArrayStore(AbstractInsnNode store) {
    Set<AbstractInsnNode> value = flow.stack(store, 0);
    MethodInsnNode call = flow.callWithVarargs(store);
    if (call == null || calls.keeps(call)) {
      keeps.addKept(
          store,
          Placement.TOP_OF_STACK,
          value,
          flow.stack(store, 2),
          new Target("", "an array", "", 0, Contract.KEEPS));
    } else if (!isOnlyRead(call)) {
      Target callee =
          target(
              call, Flow.operandCount(call) - 1, calls.contract(call.owner, call.name, call.desc));
      spots.add(new Spot(Action.PASS, store, Placement.TOP_OF_STACK, value, callee, 0));
    }
  }

  private static Target target(MethodInsnNode call, int operand, Contract contract) {
    return new Target(call.owner, call.name, call.desc, operand, contract);
  }
}
