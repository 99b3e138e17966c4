package dev.refscope.weave;

import dev.refscope.code.Flow;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Target;
import dev.refscope.weave.Spot.Placement;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the places where a method puts a counted object into a field, collection or array. */
final class KeepFinder {
  private final Flow flow;
  private final Values values;
  private final Holdings holdings;
  private final List<Spot> spots;

  /** Takes the list to add to. */
  KeepFinder(Flow flow, Values values, Holdings holdings, List<Spot> spots) {
    this.flow = flow;
    this.values = values;
    this.holdings = holdings;
    this.spots = spots;
  }

  void findFieldStore(FieldInsnNode store) {
    if (store.desc.startsWith("L")
        && !store.name.startsWith("this$")
        && values.mayBeCounted(flow.stack(store, 0))) {
      FieldNode own = holdings.field(Values.fieldName(store));
      holdings.fills(Values.fieldName(store));
      Contract contract =
          own != null && values.isAlias(store.owner, own) ? Contract.LENDS : Contract.UNKNOWN;
      spots.add(
          new Spot(
              Action.STORE,
              store,
              Placement.TOP_OF_STACK,
              flow.stack(store, 0),
              new Target(store.owner, store.name, "", 0, contract),
              0));
    }
  }

  void addKept(
      AbstractInsnNode at,
      Placement placement,
      Set<AbstractInsnNode> value,
      Set<AbstractInsnNode> container,
      Target call) {
    String field = values.sourceOf(container).field();
    holdings.fills(field);
    if (at instanceof MethodInsnNode keeper
        && Calls.mayDecline(keeper)
        && call.operand() == keptOperand(keeper)) {
      spots.add(
          new Spot(
              Action.DECLINED, at, Placement.OPERAND_IF_DECLINED, value, call, call.operand()));
    }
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

  /**
   * Whether a map of counted objects may fill itself by this call, whose result is often unused.
   */
  boolean computes(MethodInsnNode call) {
    return call.name.startsWith("compute")
        && call.owner.endsWith("Map")
        && holdings.holdsMany(holdings.field(values.sourceOf(flow.operand(call, 0)).field()));
  }

  /** Of {@code compareAndSet(old, new)}, only the second is kept. */
  static int keptOperand(MethodInsnNode call) {
    return call.name.startsWith("compareAndSet") ? Flow.operandCount(call) - 1 : 1;
  }
}
