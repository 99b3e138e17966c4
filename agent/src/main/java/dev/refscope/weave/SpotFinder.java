package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
import dev.refscope.hooks.Bridge;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Target;
import dev.refscope.weave.Spot.Placement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the places where one application method handles counted objects. */
final class SpotFinder {
  /** Methods that by their names should let go of what their object holds. */
  private static final List<String> ENDINGS =
      List.of(
          "close",
          "doClose",
          "onClose",
          "dispose",
          "destroy",
          "onDestroy",
          "dealloc",
          "shutdown",
          "stop",
          "abort",
          "cancel",
          "onCancel",
          "cleanup",
          "cleanUp",
          "discard",
          "release",
          "fail",
          "onError",
          "onFail",
          "onTimeout",
          "handlerRemoved",
          "channelInactive",
          "channelUnregistered");

  private final Flow flow;
  private final Body body;
  private final Catalog catalog;
  private final Calls calls;
  private final Values values;
  private final List<Spot> spots = new ArrayList<>();

  SpotFinder(Flow flow, Catalog catalog, Calls calls, Values values) {
    this.flow = flow;
    this.body = flow.body();
    this.catalog = catalog;
    this.calls = calls;
    this.values = values;
  }

  static boolean isEnding(MethodNode method) {
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      // With a key, it ends one thing among many.
      if ((parameter.getSort() != Type.OBJECT && parameter.getSort() != Type.BOOLEAN)
          || parameter.getInternalName().equals("java/lang/String")) {
        return false;
      }
    }
    for (String prefix : ENDINGS) {
      if (method.name.startsWith(prefix)) {
        return (method.access & Opcodes.ACC_STATIC) == 0;
      }
    }
    return false;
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
        findFieldStore((FieldInsnNode) at);
      } else if (at.getOpcode() == Opcodes.AASTORE && values.mayBeCounted(flow.stack(at, 0))) {
        addKept(
            at,
            Placement.TOP_OF_STACK,
            flow.stack(at, 0),
            flow.stack(at, 2),
            new Target("", "an array", "", 0, Contract.KEEPS));
      } else if (at.getOpcode() == Opcodes.ARETURN
          && values.mayBeCounted(flow.stack(at, 0))
          && !flow.isThis(values.identity(flow.stack(at, 0)))) {
        spots.add(
            new Spot(Action.RETURN, at, Placement.TOP_OF_STACK, flow.stack(at, 0), Target.NONE, 0));
      }
    }
    findVisits();
    dropForwarding();
    return spots;
  }

  /** A counting method that passes the call on is part of the count; its caller has the site. */
  private void dropForwarding() {
    MethodNode method = body.method();
    String owner = body.owner().name;
    Rules rules = catalog.rules(owner);
    if (body.isStatic()
        || !catalog.isOfInterest(owner)
        || (rules.counting(method.name, method.desc) == null
            && Rules.usualMeaning(method.name) == null)) {
      return;
    }
    for (Iterator<Spot> each = spots.iterator(); each.hasNext(); ) {
      Spot spot = each.next();
      if (rules.isCounted() ? flow.isThis(values.identity(spot.value())) : rules.carriesCount()) {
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
                message >= 0 && input == first + message ? contract : Contract.UNKNOWN);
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
    if (call.name.equals("clear")
        && call.getOpcode() != Opcodes.INVOKESTATIC
        && holdsCounted(flow.operand(call, 0))) {
      spots.add(
          new Spot(
              Action.DROP,
              call,
              Placement.ELEMENTS_OF_OPERAND,
              flow.operand(call, 0),
              target(call, 0, Contract.UNKNOWN),
              0));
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
      } else if (Calls.keeps(call)) {
        addKept(
            call,
            Placement.OPERAND,
            value,
            first == 0 ? Set.of() : flow.operand(call, 0),
            target(call, operand, Contract.KEEPS));
      } else if (Calls.removes(call)) {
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
    if (Type.getReturnType(call.desc).getSort() != Type.OBJECT || calls.returnsOperand(call)) {
      return;
    }
    boolean removes = Calls.removes(call) && call.getOpcode() != Opcodes.INVOKESTATIC;
    Target target =
        target(
            call,
            0,
            removes
                ? Contract.TAKES
                : call.owner.startsWith("java/util/") ? Contract.KEEPS : Contract.UNKNOWN);
    if (removes
        && call.getNext().getOpcode() == Opcodes.POP
        && holdsCounted(flow.operand(call, 0))) {
      spots.add(new Spot(Action.DROP, call, Placement.RESULT, Set.of(call), target, 0));
    } else if (values.mayBeCounted(Set.of(call))) {
      spots.add(new Spot(Action.RESULT, call, Placement.RESULT, Set.of(call), target, 0));
    }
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

  private void findFieldStore(FieldInsnNode store) {
    if (Type.getType(store.desc).getSort() != Type.OBJECT || store.name.startsWith("this$")) {
      return;
    }
    FieldNode own = ownField(Values.fieldName(store));
    boolean mayHoldOld =
        store.getOpcode() == Opcodes.PUTSTATIC || flow.isThis(flow.stack(store, 1));
    if (own != null
        && mayHoldOld
        && !body.method().name.startsWith("<")
        && values.isOfInterest(Type.getType(store.desc))) {
      spots.add(Spot.ofField(Action.DROP, store, Placement.FIELD, store.owner, own));
    }
    if (values.mayBeCounted(flow.stack(store, 0))) {
      spots.add(
          new Spot(
              Action.STORE,
              store,
              Placement.TOP_OF_STACK,
              flow.stack(store, 0),
              new Target(store.owner, store.name, "", 0, Contract.UNKNOWN),
              0));
    }
  }

  private void addKept(
      AbstractInsnNode at,
      Placement placement,
      Set<AbstractInsnNode> value,
      Set<AbstractInsnNode> container,
      Target call) {
    String field = values.sourceOf(container).field();
    int dot = field.lastIndexOf('.');
    spots.add(
        dot < 0
            ? new Spot(Action.PASS, at, placement, value, call, call.operand())
            : new Spot(
                Action.STORE,
                at,
                placement,
                value,
                new Target(
                    field.substring(0, dot), field.substring(dot + 1), "", 0, Contract.KEEPS),
                call.operand()));
  }

  /** Notes that a method ran which releases a field on some path, or is named as if it should. */
  private void findVisits() {
    if (body.isStatic() || body.method().name.equals("<init>")) {
      return;
    }
    Set<String> released = new HashSet<>();
    for (Spot spot : spots) {
      if (spot.action() == Action.CALL_RELEASE) {
        released.add(values.sourceOf(spot.value()).field());
      }
    }
    boolean ending = isEnding(body.method());
    String owner = body.owner().name;
    for (FieldNode field : body.owner().fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0 && !field.name.startsWith("this$")) {
        if (values.isOfInterest(Type.getType(field.desc))
            && (ending || released.contains(owner + "." + field.name))) {
          spots.add(Spot.ofField(Action.VISIT, null, Placement.FIELD, owner, field));
        } else if (ending && holdsCounted(field)) {
          spots.add(Spot.ofField(Action.VISIT, null, Placement.ELEMENTS_OF_FIELD, owner, field));
        }
      }
    }
  }

  /** Whether the value is a collection in a field that is declared to hold counted objects. */
  private boolean holdsCounted(Set<AbstractInsnNode> collection) {
    FieldNode field = ownField(values.sourceOf(collection).field());
    return field != null && holdsCounted(field);
  }

  private boolean holdsCounted(FieldNode field) {
    if (field.desc.startsWith("Ljava/util/") || field.desc.startsWith("[L")) {
      for (String name : Names.in(field.signature == null ? field.desc : field.signature)) {
        if (catalog.isOfInterest(name)) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable FieldNode ownField(String qualified) {
    for (FieldNode field : body.owner().fields) {
      if (qualified.endsWith(field.name)
          && qualified.equals(body.owner().name + "." + field.name)) {
        return field;
      }
    }
    return null;
  }

  private static Target target(MethodInsnNode call, int operand, Contract contract) {
    return new Target(call.owner, call.name, call.desc, operand, contract);
  }
}
