package dev.refscope.blame;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.site.Place;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the code behind a line, when a verdict needs more than the sites say. */
final class Lines {
  /** The instruction that makes a lambda or a method reference. */
  record Capture(Body body, AbstractInsnNode at) {}

  private Lines() {}

  static @Nullable Body bodyAt(Place place, ClassFiles files) {
    ClassNode type = files.code(place.internalName());
    for (MethodNode method : type == null ? List.<MethodNode>of() : type.methods) {
      if (method.name.equals(place.method()) && hasLine(method, place.line())) {
        return new Body(Objects.requireNonNull(type), method);
      }
    }
    return null;
  }

  static List<MethodInsnNode> callsAt(Place place, ClassFiles files) {
    Body body = bodyAt(place, files);
    return body == null
        ? List.of()
        : calls(body).stream().filter(call -> Body.lineOf(call) == place.line()).toList();
  }

  static List<MethodInsnNode> calls(Body body) {
    return Arrays.stream(body.method().instructions.toArray())
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast)
        .toList();
  }

  /** Whether the line does no more than return what it calls or makes, as a factory does. */
  static boolean returnsAtOnce(Place place, ClassFiles files) {
    List<MethodInsnNode> calls = callsAt(place, files);
    AbstractInsnNode next = calls.isEmpty() ? null : after(calls.get(calls.size() - 1));
    return next != null && next.getOpcode() == Opcodes.ARETURN;
  }

  /** The next real instruction that is no cast, or null. */
  static @Nullable AbstractInsnNode after(AbstractInsnNode at) {
    AbstractInsnNode next = at.getNext();
    while (next != null && (next.getOpcode() < 0 || next.getOpcode() == Opcodes.CHECKCAST)) {
      next = next.getNext();
    }
    return next;
  }

  /** Where the class makes a callback of one of its own methods, or null. */
  static @Nullable Capture captureOf(ClassNode type, String name, String descriptor) {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode at : method.instructions) {
        Handle target = Body.lambdaTarget(at);
        if (target != null
            && target.getOwner().equals(type.name)
            && target.getName().equals(name)
            && target.getDesc().equals(descriptor)) {
          return new Capture(new Body(type, method), at);
        }
      }
    }
    return null;
  }

  private static boolean hasLine(MethodNode method, int line) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number && number.line == line) {
        return true;
      }
    }
    return line <= 0;
  }
}
