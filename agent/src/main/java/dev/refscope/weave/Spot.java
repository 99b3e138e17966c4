package dev.refscope.weave;

import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Target;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * A site that has been found, before it has an id or any code.
 *
 * @param at the instruction; null for the method's entry
 * @param value the origins of the object
 * @param index the operand, input or local that {@code placement} refers to
 * @param field the field that {@code placement} refers to
 */
record Spot(
    Action action,
    @Nullable AbstractInsnNode at,
    Placement placement,
    Set<AbstractInsnNode> value,
    Target target,
    int index,
    @Nullable FieldNode field) {

  /** Where the hook gets the object. */
  enum Placement {
    INPUT,
    TOP_OF_STACK,
    OPERAND,
    ELEMENTS_OF_OPERAND,
    RESULT,
    /** The receiver of a call without a result, once that has returned. */
    RECEIVER_AFTER,
    /** An operand, after a call that returned false. */
    OPERAND_IF_DECLINED,
    /** The latest result of the calls that are the origins. */
    EARLIER_RESULT,
    /** A local, as the method returns true. */
    LOCAL_IF_TRUE,
    FIELD,
    /** A field, as an exception leaves a constructor. */
    FIELD_ON_ABORT,
    ELEMENTS_OF_FIELD,
    /** There is no object: the site of a call that opens a pool. */
    NONE
  }

  Spot(
      Action action,
      @Nullable AbstractInsnNode at,
      Placement placement,
      Set<AbstractInsnNode> value,
      Target target,
      int index) {
    this(action, at, placement, value, target, index, null);
  }

  static Spot ofField(
      Action action,
      @Nullable AbstractInsnNode at,
      Placement placement,
      String owner,
      FieldNode field) {
    return new Spot(
        action,
        at,
        placement,
        Set.of(),
        new Target(owner, field.name, "", 0, Contract.UNKNOWN),
        0,
        field);
  }
}
