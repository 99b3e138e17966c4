package dev.refscope.blame;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.code.Flow;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds the {@code new} that made an object which a method was handed, in its callers' code. */
final class Makers {
  /** Where an object was made, and the internal name of its class. */
  record Made(Place place, String type) {}

  private Makers() {}

  /** The maker of the receiver of a site's call, or null. Callers come innermost first. */
  static @Nullable Made ofReceiver(Site site, List<Place> callers) {
    return ofOperand(site.method().files(), site.place(), site.target().name(), 0, callers);
  }

  private static @Nullable Made ofOperand(
      ClassFiles files, Place place, String callee, int operand, List<Place> callers) {
    Body body = Lines.bodyAt(place, files);
    for (MethodInsnNode call : Lines.callsAt(place, files)) {
      if (body != null && call.name.equals(callee) && operand < Flow.operandCount(call)) {
        return trace(files, body, call, operand, callers);
      }
    }
    return null;
  }

  private static @Nullable Made trace(
      ClassFiles files, Body body, AbstractInsnNode user, int operand, List<Place> callers) {
    Flow flow = new Flow(body);
    Set<AbstractInsnNode> roots = flow.roots(flow.operand(user, operand), unused -> Set.of());
    AbstractInsnNode root = roots.size() == 1 ? roots.iterator().next() : null;
    if (root instanceof TypeInsnNode made && root.getOpcode() == Opcodes.NEW) {
      return new Made(Place.of(body, Body.lineOf(made)), made.desc);
    }
    int input = root == null ? -1 : flow.inputIndex(root);
    if (input < 0) {
      return null;
    }
    Lines.Capture capture = Lines.captureOf(body.owner(), body.method().name, body.method().desc);
    if (capture != null
        && input < Flow.operandCount(capture.at())
        && !capture.body().equals(body)) {
      return trace(files, capture.body(), capture.at(), input, List.of());
    }
    return callers.isEmpty()
        ? null
        : ofOperand(
            files, callers.get(0), body.method().name, input, callers.subList(1, callers.size()));
  }
}
