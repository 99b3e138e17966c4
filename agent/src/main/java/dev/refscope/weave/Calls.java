package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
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
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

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
          "trySuccess",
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

  private static final Set<String> NULL_CHECKS = Set.of("requireNonNull", "checkNotNull");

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
          (CLOSING.contains(call.name) && call.desc.startsWith("()")) || releasesWrapped(call)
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

  /** Whether it is a plain wrapper's method that, whatever its name, starts by releasing. */
  private boolean releasesWrapped(MethodInsnNode call) {
    Body callee =
        call.desc.endsWith(")V")
                && call.getOpcode() != Opcodes.INVOKESTATIC
                && !call.name.equals("<init>")
                && catalog.isWrapper(call.owner)
            ? catalog.files().method(call.owner, call.name, call.desc)
            : null;
    if (callee == null) {
      return false;
    }
    for (AbstractInsnNode at : callee.method().instructions) {
      if (at instanceof MethodInsnNode first && !first.desc.startsWith("()L")) {
        return Rules.usualMeaning(first.name) == Directive.RELEASE;
      } else if (at instanceof JumpInsnNode || (at instanceof VarInsnNode use && use.var > 0)) {
        break;
      }
    }
    return false;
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
            || (call.getOpcode() == Opcodes.INVOKESTATIC && NULL_CHECKS.contains(call.name))
            || isSetter(call)
            || (counting(call) == Action.CALL_RETAIN && Flow.operandCount(call) <= 2));
  }

  /** The setter of a message returns that message. */
  private boolean isSetter(MethodInsnNode call) {
    return (call.name.startsWith("set") || call.name.startsWith("add"))
        && call.getOpcode() != Opcodes.INVOKESTATIC
        && catalog.rules(call.owner).carriesCount()
        && catalog.rules(Type.getReturnType(call.desc).getInternalName()).carriesCount();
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
    return isOnContainer(call)
        && Names.startsWithAny(call.name, KEEPING)
        && contract(call.owner, call.name, call.desc) == Contract.UNKNOWN;
  }

  /**
   * Whether the callee is a collection, reference or future of the JDK, or a generic method of a
   * subclass.
   */
  boolean isOnContainer(MethodInsnNode call) {
    return isContainer(call.owner)
        && (Names.isJdk(call.owner) || call.desc.contains(Values.OBJECT));
  }

  boolean isContainer(String type) {
    return type.startsWith("java/util/")
        ? !type.startsWith("java/util/function/")
        : catalog.extendsContainer(type);
  }

  /** Whether such a call says by a result of false that it has not kept the argument. */
  static boolean mayDecline(MethodInsnNode call) {
    return call.desc.endsWith(")Z") && (!call.name.startsWith("add") || call.owner.endsWith("Set"));
  }

  /** Whether a collection or future gives up what the call returns. */
  boolean removes(MethodInsnNode call) {
    return isOnContainer(call)
        && !call.name.equals("putIfAbsent")
        && (Names.startsWithAny(call.name, REMOVING) || call.owner.endsWith("Future"));
  }
}
