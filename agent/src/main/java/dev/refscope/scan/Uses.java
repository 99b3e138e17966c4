package dev.refscope.scan;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Profiles;
import dev.refscope.profile.Rules;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Which methods a class's code calls on what it finds in each field, or in an input. That is the
 * evidence that a reference owns a count.
 */
final class Uses {
  /** A method that is called on a value. */
  record Use(String name, String descriptor) {}

  static final Use RELEASE = new Use("release", "()V");
  static final Use CLOSE = new Use("close", "()V");

  private static final int MAX_DEPTH = 3;
  private static final Pattern CLOSING =
      Pattern.compile(
          "(close|dispose|destroy|free|dealloc|shutdown|release|clear|cleanup|discard|abort|cancel|stop)([A-Z].*)?");
  private static final Pattern RELEASING =
      Pattern.compile("(safe)?[rR]elease(All|Quietly|Safely)?|decRef");

  private final ClassFiles files;
  private final Profiles profiles;
  private final Map<String, Set<Use>> byField = new HashMap<>();
  private final Map<MethodNode, Map<Integer, Set<Use>>> byInput = new HashMap<>();

  Uses(ClassFiles files, Profiles profiles) {
    this.files = files;
    this.profiles = profiles;
  }

  /** Whether the use ends a plain object, as opposed to giving something back to it. */
  static boolean closes(Use use) {
    return CLOSING.matcher(use.name).matches() && Type.getArgumentCount(use.descriptor) == 0;
  }

  /** The uses of every field that the code of this class and its superclasses reads, by name. */
  Map<String, Set<Use>> ofFields(String className) {
    for (ClassNode type : files.lineage(className)) {
      for (MethodNode method : type.methods) {
        if (readsField(method)) {
          analyse(new Body(type, method), 0, true);
        }
      }
    }
    return byField;
  }

  /** What a method does with one of its inputs; for the receiver, being called is one use. */
  Set<Use> ofInput(
      String owner, String name, String descriptor, int input, boolean isReceiver, int depth) {
    Set<Use> uses = new HashSet<>();
    if (isReceiver) {
      uses.add(new Use(name, descriptor));
    } else if (RELEASING.matcher(name).matches()) {
      uses.add(RELEASE);
    } else if (name.startsWith("close")) {
      uses.add(CLOSE);
    }
    // A counting method's own code, or a library's, says nothing more about its caller.
    boolean opaque =
        depth >= MAX_DEPTH
            || (isReceiver && Rules.usualMeaning(name) != null)
            || profiles.isLibrary(owner);
    Body callee = opaque ? null : files.method(owner, name, descriptor);
    if (callee != null && callee.method().instructions.size() > 0) {
      uses.addAll(analyse(callee, depth + 1, false).getOrDefault(input, Set.of()));
    }
    return uses;
  }

  private Map<Integer, Set<Use>> analyse(Body body, int depth, boolean noteFields) {
    Map<Integer, Set<Use>> known = byInput.get(body.method());
    if (known != null && !noteFields) {
      return known;
    }
    byInput.put(body.method(), Map.of());
    Flow flow = new Flow(body);
    Map<Integer, Set<Use>> inputs = new HashMap<>();
    Map<String, Set<Use>> fields = new HashMap<>();
    for (AbstractInsnNode instruction : body.method().instructions) {
      if (instruction instanceof MethodInsnNode call) {
        for (int operand = 0; operand < Flow.operandCount(call); operand++) {
          Set<AbstractInsnNode> roots = roots(flow, flow.operand(call, operand));
          if (roots.stream()
              .anyMatch(
                  root -> flow.inputIndex(root) >= 0 || root.getOpcode() == Opcodes.GETFIELD)) {
            note(flow, roots, usesAt(flow, call, operand, depth), inputs, fields);
          }
        }
      }
    }
    inputs.values().forEach(Uses::dropBalanced);
    byInput.put(body.method(), inputs);
    if (noteFields) {
      fields.values().forEach(Uses::dropBalanced);
      fields.forEach(
          (field, uses) -> byField.computeIfAbsent(field, unused -> new HashSet<>()).addAll(uses));
    }
    return inputs;
  }

  private Set<Use> usesAt(Flow flow, MethodInsnNode call, int operand, int depth) {
    boolean isReceiver = operand == 0 && call.getOpcode() != Opcodes.INVOKESTATIC;
    if (!Names.isJdk(call.owner) || !isReceiver) {
      return ofInput(call.owner, call.name, call.desc, operand, isReceiver, depth);
    }
    // forEach, ifPresent and the like: what their lambda does to an element, they do to the field.
    Set<Use> uses = new HashSet<>(call.name.equals("close") ? Set.of(CLOSE) : Set.of());
    for (AbstractInsnNode origin :
        Flow.operandCount(call) == 2 ? flow.operand(call, 1) : Set.<AbstractInsnNode>of()) {
      Handle lambda = Body.lambdaTarget(origin);
      if (lambda != null) {
        boolean onInstance = lambda.getTag() != Opcodes.H_INVOKESTATIC;
        int inputs = Type.getArgumentCount(lambda.getDesc()) + (onInstance ? 1 : 0);
        for (int input = Flow.operandCount(origin); input < inputs; input++) {
          uses.addAll(
              ofInput(
                  lambda.getOwner(),
                  lambda.getName(),
                  lambda.getDesc(),
                  input,
                  onInstance && input == 0,
                  depth));
        }
      }
    }
    return uses;
  }

  private static void note(
      Flow flow,
      Set<AbstractInsnNode> roots,
      Set<Use> uses,
      Map<Integer, Set<Use>> inputs,
      Map<String, Set<Use>> fields) {
    for (AbstractInsnNode root : roots) {
      if (flow.inputIndex(root) >= 0) {
        inputs.computeIfAbsent(flow.inputIndex(root), unused -> new HashSet<>()).addAll(uses);
      } else if (root instanceof FieldInsnNode field && root.getOpcode() == Opcodes.GETFIELD) {
        fields.computeIfAbsent(field.name, unused -> new HashSet<>()).addAll(uses);
        // Releasing entry.buffer is as good as closing the entry.
        if (!flow.isThis(flow.stack(root, 0))
            && uses.stream().anyMatch(use -> RELEASING.matcher(use.name).matches())
            && !uses.equals(Set.of(CLOSE))) {
          note(flow, roots(flow, flow.stack(root, 0)), Set.of(CLOSE), inputs, fields);
        }
      }
    }
  }

  /** A method that retains a value and releases it again does not own it for good. */
  private static void dropBalanced(Set<Use> uses) {
    if (uses.stream().anyMatch(use -> Rules.usualMeaning(use.name) == Directive.RETAIN)) {
      uses.removeIf(use -> Rules.usualMeaning(use.name) != null);
    }
  }

  /** Follows a value back out of JDK collections, their iterators and copies, and arrays. */
  private static Set<AbstractInsnNode> roots(Flow flow, Set<AbstractInsnNode> origins) {
    return flow.roots(
        origins,
        origin -> {
          if (origin instanceof MethodInsnNode call
              && Names.isJdk(call.owner)
              && Flow.operandCount(call) > 0) {
            return flow.operand(call, 0);
          } else if (origin instanceof TypeInsnNode made
              && origin.getOpcode() == Opcodes.NEW
              && made.desc.startsWith("java/util/")) {
            return copiedFrom(flow, made);
          }
          return origin.getOpcode() == Opcodes.AALOAD ? flow.stack(origin, 1) : Set.of();
        });
  }

  private static Set<AbstractInsnNode> copiedFrom(Flow flow, AbstractInsnNode made) {
    for (AbstractInsnNode at = made; at != null; at = at.getNext()) {
      if (at instanceof MethodInsnNode call
          && call.name.equals("<init>")
          && flow.operand(call, 0).contains(made)) {
        return Flow.operandCount(call) == 2 ? flow.operand(call, 1) : Set.of();
      }
    }
    return Set.of();
  }

  private static boolean readsField(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field
          && field.getOpcode() == Opcodes.GETFIELD
          && field.desc.length() > 1) {
        return true;
      }
    }
    return false;
  }
}
