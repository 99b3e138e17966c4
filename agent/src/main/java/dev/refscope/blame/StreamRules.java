package dev.refscope.blame;

import dev.refscope.code.Body;
import dev.refscope.code.ClassFiles;
import dev.refscope.code.Names;
import dev.refscope.ledger.Trail;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The rules for a leaked count that went into a reactive stream, whose operators have no sites.
 * Each gives null if it does not fit.
 */
final class StreamRules {
  private static final String FIX = "release them in the stream's discard hook";
  private static final String REASON =
      "reads a stream of these objects, and does not release those that the stream discards";

  private final List<Trail> path;
  private final int lastAt;
  private final List<Trail> usualRest;
  private final ClassFiles files;

  /** Takes the index of the count's last step, and what follows that in a healthy life. */
  StreamRules(List<Trail> path, int lastAt, List<Trail> usualRest) {
    this.path = path;
    this.lastAt = lastAt;
    this.usualRest = usualRest;
    this.files = path.get(lastAt).step().site().method().files();
  }

  /** Healthy objects come out of the stream at a reader that has no discard hook. */
  @Nullable Verdict withoutDiscardHook() {
    Trail next =
        usualRest.stream()
            .filter(each -> each.step().action() == Action.ENTER)
            .findFirst()
            .orElse(null);
    if (next == null
        || path.stream().skip(lastAt).anyMatch(each -> each.step().equals(next.step()))) {
      return null;
    }
    Site reader = next.step().site();
    Target method = reader.target();
    ClassNode type = reader.method().files().code(method.owner());
    Lines.Capture wiring =
        type == null ? null : Lines.captureOf(type, method.name(), method.descriptor());
    if (wiring != null) {
      List<MethodInsnNode> calls = Lines.calls(wiring.body());
      return calls.stream().noneMatch(call -> isDiscardHook(call.name))
              && calls.stream().anyMatch(call -> hasDiscardHook(call.owner))
          ? Verdict.on(
              Place.of(wiring.body(), Body.lineOf(wiring.at())), lastAt, "stream", REASON, FIX)
          : null;
    }
    return type != null && method.name().equals("onNext") && !mentionsDiscarding(type)
        ? Verdict.on(reader.place(), lastAt, "stream", REASON, FIX)
        : null;
  }

  /** The last callback only watched the stream, which its subscriber let run into nothing. */
  @Nullable Verdict subscribedWithoutConsumer(Call callback) {
    return path.get(callback.enteredAt).stack().stream()
        .filter(frame -> Lines.callsAt(frame, files).stream().anyMatch(this::isBareSubscribe))
        .findFirst()
        .filter(frame -> !frame.isInSameMethodAs(callback.method.place()))
        .map(
            frame ->
                Verdict.on(
                    frame,
                    callback.enteredAt,
                    "stream",
                    "subscribed to a stream of these objects with nothing to release them",
                    "subscribe with a consumer that releases each"))
        .orElse(null);
  }

  private boolean isBareSubscribe(MethodInsnNode call) {
    return call.name.equals("subscribe")
        && call.desc.startsWith("()")
        && hasDiscardHook(call.owner);
  }

  private boolean hasDiscardHook(String type) {
    ClassNode outline = Names.isJdk(type) ? null : files.outline(type);
    return outline != null
        && outline.methods.stream().anyMatch(method -> isDiscardHook(method.name));
  }

  private static boolean mentionsDiscarding(ClassNode type) {
    return type.methods.stream()
        .flatMap(method -> Lines.calls(new Body(type, method)).stream())
        .anyMatch(call -> isDiscardHook(call.name));
  }

  private static boolean isDiscardHook(String method) {
    return method.endsWith("OnDiscard");
  }
}
