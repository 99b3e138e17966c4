package dev.refscope.blame;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.code.Flow;
import dev.refscope.code.Names;
import dev.refscope.site.Place;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Recognises methods that do nothing but release what they are given. Their callers decide. */
final class Helpers {
  private static final Pattern RELEASING =
      Pattern.compile("(?i).*release.*|decRef|decStrong|close(Quietly)?|discard.*");
  private static final Pattern HARMLESS =
      Pattern.compile(
          "refCnt|is[A-Z].*|debug|trace|warn|touch|toString|append|getClass|get(Simple)?Name");

  private Helpers() {}

  static boolean onlyReleases(Place place, ClassFiles files) {
    Body body = Lines.bodyAt(place, files);
    return body != null && onlyReleases(body);
  }

  /**
   * The frame below a helper; or, if that is foreign code that only runs it as a callback, the line
   * that set it up.
   */
  static Place callerOf(Place helper, Place frame, ClassFiles files) {
    Body body = Lines.bodyAt(helper, files);
    boolean direct =
        Names.domainOf(frame.internalName()).equals(Names.domainOf(helper.internalName()))
            || Lines.callsAt(frame, files).stream()
                .anyMatch(call -> call.name.equals(helper.method()));
    Lines.Capture capture =
        direct || body == null
            ? null
            : Lines.captureOf(body.owner(), helper.method(), body.method().desc);
    return capture == null ? frame : Place.of(capture.body(), Body.lineOf(capture.at()));
  }

  /** A call in the method that by its name releases one of its inputs, or null. */
  static @Nullable MethodInsnNode releaseOfInput(Body body, int input) {
    List<MethodInsnNode> releases =
        Lines.calls(body).stream()
            .filter(call -> RELEASING.matcher(call.name).matches() && Flow.operandCount(call) > 0)
            .toList();
    if (releases.isEmpty()) {
      return null;
    }
    Flow flow = new Flow(body);
    return releases.stream()
        .filter(
            call ->
                flow.roots(flow.operand(call, 0), unused -> Set.of()).contains(flow.input(input)))
        .findFirst()
        .orElse(null);
  }

  private static boolean onlyReleases(Body body) {
    boolean releases = false;
    for (AbstractInsnNode instruction : body.method().instructions) {
      if (instruction instanceof MethodInsnNode call) {
        releases |= RELEASING.matcher(call.name).matches();
        if (!RELEASING.matcher(call.name).matches()
            && !HARMLESS.matcher(call.name).matches()
            && !call.owner.equals("java/lang/StringBuilder")) {
          return false;
        }
      } else if (instruction instanceof FieldInsnNode field
          && (field.getOpcode() != Opcodes.GETSTATIC || !field.desc.contains("Log"))) {
        return false;
      }
    }
    return releases && Type.getArgumentCount(body.method().desc) <= 1;
  }
}
