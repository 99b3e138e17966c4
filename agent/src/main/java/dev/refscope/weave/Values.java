package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import dev.refscope.site.Contract;
import dev.refscope.site.Source;
import dev.refscope.site.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Which values in a method may be counted objects. A value of type {@code Object} is one only where
 * the method gives a reason: it casts or tests the value, or hands it to a library as a message; or
 * where its class does, as a generic stream or the entry for a message.
 */
final class Values {
  static final String OBJECT = "Ljava/lang/Object;";

  private final Flow flow;
  private final Catalog catalog;
  private final Calls calls;
  private final Map<AbstractInsnNode, Integer> localNumbers = new HashMap<>();
  private final Set<AbstractInsnNode> suspected = new HashSet<>();
  private final Function<AbstractInsnNode, Set<AbstractInsnNode>> throughAliases =
      new Earlier(false);
  private final Function<AbstractInsnNode, Set<AbstractInsnNode>> throughHolders =
      new Earlier(true);

  Values(Flow flow, Catalog catalog, Calls calls, Holdings holdings) {
    this.flow = flow;
    this.catalog = catalog;
    this.calls = calls;
    for (AbstractInsnNode instruction : flow.body().method().instructions) {
      int opcode = instruction.getOpcode();
      if (opcode == Opcodes.CHECKCAST || opcode == Opcodes.INSTANCEOF) {
        if (catalog.isOfInterest(((TypeInsnNode) instruction).desc)) {
          suspect(flow.stack(instruction, 0));
        }
      } else if (instruction instanceof MethodInsnNode call && messageOperand(call) >= 0) {
        suspect(flow.operand(call, messageOperand(call)));
      } else if (instruction instanceof MethodInsnNode call
          && holdings.passesObjects()
          && (Target.emits(call.name, call.desc) || isUntypedOutput(call))) {
        suspect(flow.stack(instruction, 0));
      } else if (instruction instanceof FieldInsnNode use && holdings.isUntyped(use)) {
        suspect(opcode == Opcodes.PUTFIELD ? flow.stack(use, 0) : Set.of(use));
      }
    }
    if (holdings.passesObjects() && !flow.body().method().name.equals("equals")) {
      suspectUntypedInputs();
    }
  }

  /** Whether a stream or a codec may pass a message on by this call. */
  static boolean mayPassOn(MethodInsnNode call) {
    return Target.emits(call.name, call.desc) || addsToList(call);
  }

  private static boolean addsToList(MethodInsnNode call) {
    return call.name.equals("add") && call.owner.equals("java/util/List");
  }

  /** Whether it adds a mere {@code Object} to a list that the method was given, as a codec does. */
  private boolean isUntypedOutput(MethodInsnNode call) {
    if (!addsToList(call)) {
      return false;
    }
    for (AbstractInsnNode origin : flow.stack(call, 0)) {
      if (!flow.typeOf(origin).getDescriptor().equals(OBJECT)) {
        return false;
      }
    }
    Set<AbstractInsnNode> list = flow.operand(call, 0);
    return list.size() == 1 && flow.inputIndex(list.iterator().next()) >= 0;
  }

  private void suspectUntypedInputs() {
    List<Type> inputs = flow.body().inputs();
    for (int input = 0; input < inputs.size(); input++) {
      if (inputs.get(input).getDescriptor().equals(OBJECT)) {
        suspected.add(flow.input(input));
      }
    }
  }

  /** The operand that a library's counting method or contract is about, or -1. */
  int messageOperand(MethodInsnNode call) {
    boolean counting = calls.counting(call) != null;
    if (counting && calls.isAboutReceiver(call)) {
      return 0;
    } else if (!counting && calls.contract(call.owner, call.name, call.desc) == Contract.UNKNOWN) {
      return -1;
    }
    int argument = messageArgument(call.desc);
    if (argument < 0) {
      return calls.isAboutReceiver(call) && call.desc.startsWith("()") ? 0 : -1;
    }
    return argument + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
  }

  /** The first parameter that is an {@code Object} or of a counted type, or -1. */
  int messageArgument(String descriptor) {
    Type[] parameters = Type.getArgumentTypes(descriptor);
    for (int i = 0; i < parameters.length; i++) {
      if (isOfInterest(parameters[i]) || parameters[i].getDescriptor().equals(OBJECT)) {
        return i;
      }
    }
    return -1;
  }

  void suspect(Set<AbstractInsnNode> origins) {
    suspected.addAll(flow.roots(origins, throughAliases));
  }

  boolean isOfInterest(Type type) {
    return type.getSort() == Type.OBJECT && catalog.isOfInterest(type.getInternalName());
  }

  /** Whether the field is what makes its class a wrapper or a message, so that both are one. */
  boolean isAlias(String owner, FieldNode field) {
    Rules rules = catalog.rules(owner);
    List<List<String>> forwarded = rules.lines(Directive.FORWARDS);
    return ((field.access & Opcodes.ACC_FINAL) != 0
            || (forwarded.size() == 1 && forwarded.get(0).contains(field.name)))
        && !rules.isCounted()
        && catalog.isOfInterest(owner);
  }

  /**
   * Whether the method is a retain or release: of a counted class, of one that forwards to one, or
   * a helper that a profile names.
   */
  boolean isCountingMethod() {
    Body body = flow.body();
    Rules rules = catalog.rules(body.owner().name);
    boolean listed = rules.counting(body.method().name, body.method().desc) != null;
    return body.isStatic()
        ? listed && !rules.isCounted()
        : rules.carriesCount() && (listed || Rules.usualMeaning(body.method().name) != null);
  }

  /** Whether the class has a count of its own, and does not only inherit one that it never uses. */
  boolean isInCountedClass() {
    Rules rules = catalog.rules(flow.body().owner().name);
    return rules.isCounted() && !rules.has(Directive.FORWARDS);
  }

  boolean mayBeCounted(Set<AbstractInsnNode> origins) {
    return !typeOf(origins).isEmpty();
  }

  /** The most telling declared type of a value that may be counted; else empty. */
  String typeOf(Set<AbstractInsnNode> origins) {
    for (AbstractInsnNode origin : origins) {
      if (isOfInterest(flow.typeOf(origin))) {
        return flow.typeOf(origin).getInternalName();
      } else if (origins.size() == 1 && flow.typeOf(origin).getSort() == Type.ARRAY) {
        // The branch in which a message has turned out to be plain bytes.
        return "";
      }
    }
    for (AbstractInsnNode root : flow.roots(origins, throughAliases)) {
      if (isOfInterest(flow.typeOf(root))) {
        return flow.typeOf(root).getInternalName();
      } else if (suspected.contains(root)
          && root.getOpcode() != Opcodes.ACONST_NULL
          && root.getOpcode() != Opcodes.LDC) {
        String type = flow.typeOf(root).getInternalName();
        if (type.equals("java/lang/Object") || !(Names.isJdk(type) || type.startsWith("["))) {
          return type;
        }
      }
    }
    return "";
  }

  /** The origins of a value, seen through casts, fluent calls and views. */
  Set<AbstractInsnNode> identity(Set<AbstractInsnNode> origins) {
    return flow.roots(origins, throughAliases);
  }

  Source sourceOf(Set<AbstractInsnNode> value) {
    Set<AbstractInsnNode> origins = withWrapped(withWrapped(value));
    long inputs = 0;
    String field = "";
    for (AbstractInsnNode root : flow.roots(origins, throughHolders)) {
      int input = flow.inputIndex(root);
      if (input >= 0 && input < Long.SIZE) {
        inputs |= 1L << input;
      } else if (root instanceof FieldInsnNode read) {
        // A constant is mostly a stand-in for no object, such as an empty buffer.
        field = field.isEmpty() || read.getOpcode() == Opcodes.GETFIELD ? fieldName(read) : field;
        if (read.getOpcode() == Opcodes.GETFIELD && catalog.isWrapper(read.owner)) {
          for (AbstractInsnNode wrapper : identity(flow.stack(read, 0))) {
            inputs |= flow.inputIndex(wrapper) < 0 ? 0 : 1L << flow.inputIndex(wrapper);
          }
        }
      }
    }
    boolean view = false;
    for (AbstractInsnNode origin : origins) {
      view |= origin instanceof MethodInsnNode call && calls.isView(call);
    }
    long locals = 0;
    for (AbstractInsnNode root : identity(origins)) {
      if (flow.inputIndex(root) < 0 && !(root instanceof FieldInsnNode)) {
        localNumbers.putIfAbsent(root, localNumbers.size());
        locals |= 1L << Objects.requireNonNull(localNumbers.get(root));
      }
    }
    return new Source(inputs, locals, field, view);
  }

  /** The origins with those of what each new plain wrapper among them is made around. */
  private Set<AbstractInsnNode> withWrapped(Set<AbstractInsnNode> origins) {
    Set<AbstractInsnNode> all = new LinkedHashSet<>(origins);
    for (AbstractInsnNode made : identity(origins)) {
      AbstractInsnNode at =
          made.getOpcode() == Opcodes.NEW && catalog.isWrapper(((TypeInsnNode) made).desc)
              ? made
              : null;
      while (at != null && !constructs(at, made)) {
        at = at.getNext();
      }
      for (int operand = 1; at != null && operand < Flow.operandCount(at); operand++) {
        Set<AbstractInsnNode> value = flow.operand(at, operand);
        all.addAll(mayBeCounted(value) ? value : Set.of());
      }
    }
    return all;
  }

  private boolean constructs(AbstractInsnNode at, AbstractInsnNode made) {
    return at instanceof MethodInsnNode call
        && call.name.equals("<init>")
        && flow.operand(call, 0).contains(made);
  }

  static String fieldName(FieldInsnNode field) {
    return field.owner + "." + field.name;
  }

  /**
   * The value that a result came from; with {@code holders}, also the thing that it came out of.
   */
  private final class Earlier implements Function<AbstractInsnNode, Set<AbstractInsnNode>> {
    private final boolean holders;

    Earlier(boolean holders) {
      this.holders = holders;
    }

    @Override
    public Set<AbstractInsnNode> apply(AbstractInsnNode origin) {
      if (origin instanceof MethodInsnNode call) {
        boolean takesOut =
            holders
                && call.getOpcode() != Opcodes.INVOKESTATIC
                && (calls.isOnContainer(call)
                    || (catalog.isWrapper(call.owner) && call.desc.startsWith("()")));
        return takesOut || calls.returnsOperand(call) ? flow.operand(call, 0) : Set.of();
      }
      return holders && origin.getOpcode() == Opcodes.AALOAD ? flow.stack(origin, 1) : Set.of();
    }
  }
}
