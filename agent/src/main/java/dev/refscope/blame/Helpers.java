package dev.refscope.blame;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.site.Place;
import java.util.regex.Pattern;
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
