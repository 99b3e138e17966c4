package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The rule for a leaked count that was in a collection, and that a stream of it let fall. */
final class FilterRules {
  private static final Set<String> FILTERS = Set.of("filter", "takeWhile", "dropWhile");

  private FilterRules() {}

  /** Null unless the life's last step is the return from a stream's predicate. */
  static @Nullable Verdict filteredOut(Replay replay, Count count) {
    int at = replay.steps().size() - 1;
    Step last = replay.step(at);
    if (count.holder != Count.Holder.COLLECTION || last.action() != Action.EXIT) {
      return null;
    }
    Site site = last.site();
    ClassNode type = site.method().files().code(site.place().internalName());
    Lines.Capture predicate =
        type == null
            ? null
            : Lines.captureOf(type, site.target().name(), site.target().descriptor());
    AbstractInsnNode next = predicate == null ? null : Lines.after(predicate.at());
    return next instanceof MethodInsnNode call && FILTERS.contains(call.name)
        ? Verdict.on(
                site.place(),
                at,
                call.name,
                "was the last to see the object, in a " + call.name + " that drops what it rejects",
                "release the objects that the stream leaves out")
            .guess(true)
        : null;
  }
}
