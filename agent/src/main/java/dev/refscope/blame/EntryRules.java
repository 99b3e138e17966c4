package dev.refscope.blame;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.code.Flow;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The rule for a leaked count that went into an entry, such as a pending write, which holds it as a
 * mere {@code Object} and so leaves no more steps.
 */
final class EntryRules {
  private EntryRules() {}

  /** Null unless the site makes an entry that its method puts into a field of its own class. */
  static @Nullable Verdict leftInAnEntry(Site site, int at) {
    ClassFiles files = site.method().files();
    Body body = site.target().name().equals("<init>") ? Lines.bodyAt(site.place(), files) : null;
    FieldInsnNode field = body == null ? null : fieldThatKeeps(body, site.target().owner());
    if (body == null || field == null) {
      return null;
    }
    String name = Wording.field(field.owner + "." + field.name);
    Body closer =
        FieldRules.closers(body.owner()).filter(each -> uses(each, field)).findFirst().orElse(null);
    return closer == null
        ? Verdict.on(
            site.place(),
            at,
            "entry",
            "put the object in " + name + ", where nothing released it",
            "release what is in " + name + " when its holder is done, on failure too")
        : Verdict.on(
            Place.of(closer, closer.firstLine()),
            at,
            "",
            "ends " + name + ", and did not release the object in it",
            "release every entry's object here");
  }

  /** The field of a JDK collection that the method gives a new object of this class to. */
  private static @Nullable FieldInsnNode fieldThatKeeps(Body body, String entryType) {
    Flow flow = new Flow(body);
    for (MethodInsnNode call : Lines.calls(body)) {
      int last = Flow.operandCount(call) - 1;
      if (call.owner.startsWith("java/util/")
          && last > 0
          && flow.operand(call, last).stream()
              .anyMatch(
                  origin -> origin instanceof TypeInsnNode made && made.desc.equals(entryType))) {
        for (AbstractInsnNode origin : flow.operand(call, 0)) {
          if (origin instanceof FieldInsnNode field) {
            return field;
          }
        }
      }
    }
    return null;
  }

  private static boolean uses(Body body, FieldInsnNode field) {
    return Arrays.stream(body.method().instructions.toArray())
        .anyMatch(at -> at instanceof FieldInsnNode use && use.name.equals(field.name));
  }
}
