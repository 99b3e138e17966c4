package dev.refscope.weave;

import dev.refscope.code.Flow;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** What a call does with a counted object, as far as rules and names tell. */
final class Calls {
  private static final Set<String> CLOSING =
      Set.of("close", "dispose", "free", "destroy", "recycle");
  private static final List<String> KEEPING =
      List.of(
          "add",
          "offer",
          "put",
          "push",
          "set",
          "complete",
          "compareAndSet",
          "getAndSet",
          "lazySet",
          "transfer",
          "enqueue",
          "of",
          "singleton",
          "asList");
  private static final List<String> REMOVING =
      List.of("poll", "remove", "take", "pop", "getAndSet", "put", "set", "replace");

  private final Catalog catalog;

  Calls(Catalog catalog) {
    this.catalog = catalog;
  }

  /** {@code CALL_RETAIN} or {@code CALL_RELEASE} if the call changes a count, or null. */
  @Nullable Action counting(MethodInsnNode call) {
    Rules rules = catalog.rules(call.owner);
    if (rules.all().isEmpty() && !catalog.isOfInterest(call.owner)) {
      return null;
    }
    Directive kind = rules.counting(call.name, call.desc);
    if (kind == null
        && call.getOpcode() != Opcodes.INVOKESTATIC
        && catalog.isOfInterest(call.owner)) {
      kind =
          CLOSING.contains(call.name) && call.desc.startsWith("()")
              ? Directive.RELEASE
              : Rules.usualMeaning(call.name);
    }
    if (kind == null) {
      return null;
    }
    return kind == Directive.RETAIN || kind == Directive.RETAIN_WEAK
        ? Action.CALL_RETAIN
        : Action.CALL_RELEASE;
  }

  /** Whether a counting call is about its receiver, and not about its first argument. */
  boolean isAboutReceiver(MethodInsnNode call) {
    return call.getOpcode() != Opcodes.INVOKESTATIC && catalog.isOfInterest(call.owner);
  }

  /** What a profile says that the method does with the count of its first counted argument. */
  Contract contract(String owner, String name, String descriptor) {
    Rules rules = catalog.rules(owner);
    if (rules.lists(Directive.TAKES, name, descriptor)
        || rules.lists(Directive.AUTORELEASE, name, descriptor)) {
      return Contract.TAKES;
    }
    return rules.lists(Directive.LENDS, name, descriptor) ? Contract.LENDS : Contract.UNKNOWN;
  }

  /** Whether the result is the first operand again, or shares its count. */
  boolean returnsOperand(MethodInsnNode call) {
    return Flow.operandCount(call) > 0
        && Type.getReturnType(call.desc).getSort() == Type.OBJECT
        && (isView(call)
            || catalog.rules(call.owner).lists(Directive.FLUENT, call.name, call.desc)
            || (call.owner.equals("java/util/Objects") && call.name.equals("requireNonNull"))
            || (counting(call) == Action.CALL_RETAIN && Flow.operandCount(call) <= 2));
  }

  boolean isView(MethodInsnNode call) {
    return catalog.rules(call.owner).lists(Directive.VIEW, call.name, call.desc);
  }

  /** Whether the call may give its receiver a new counted object, or start a new life of it. */
  boolean fillsReceiver(MethodInsnNode call) {
    return call.getOpcode() != Opcodes.INVOKESTATIC
        && call.desc.endsWith(")V")
        && catalog.rules(call.owner).lists(Directive.FILLS, call.name, call.desc);
  }

  boolean opensPool(MethodInsnNode call) {
    return catalog.rules(call.owner).lists(Directive.POOL_PUSH, call.name, call.desc);
  }

  /** Whether a collection, reference or future holds on to the argument. */
  boolean keeps(MethodInsnNode call) {
    boolean container =
        (call.owner.startsWith("java/util/") && !call.owner.startsWith("java/util/function/"))
            || ((call.owner.endsWith("List")
                    || call.owner.endsWith("Queue")
                    || call.owner.endsWith("Map"))
                && catalog.isLibrary(call.owner)
                && contract(call.owner, call.name, call.desc) == Contract.UNKNOWN);
    return container && startsWithAny(call.name, KEEPING);
  }

  /** Whether such a call says by a result of false that it has not kept the argument. */
  static boolean mayDecline(MethodInsnNode call) {
    return call.desc.endsWith(")Z") && (!call.name.startsWith("add") || call.owner.endsWith("Set"));
  }

  /** Whether a JDK collection or future gives up what the call returns. */
  static boolean removes(MethodInsnNode call) {
    return call.owner.startsWith("java/util/")
        && !call.name.equals("putIfAbsent")
        && (startsWithAny(call.name, REMOVING) || call.owner.endsWith("Future"));
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
