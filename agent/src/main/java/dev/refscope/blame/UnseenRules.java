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
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The rules for a leaked count that went into code without sites. They read sampled stacks and
 * bytecode, and improve on a guess. Each gives null if it does not fit.
 */
final class UnseenRules {
  private final List<Trail> path;
  private final int lastAt;
  private final Site site;
  private final ClassFiles files;
  private final List<Trail> usualRest;
  private final Authors authors;
  private final StreamRules streams;

  /** Takes the index of the count's last step. */
  UnseenRules(Trail trail, int lastAt, Healthy healthy, Authors authors) {
    this.authors = authors;
    this.path = trail.path();
    this.lastAt = lastAt;
    this.site = path.get(lastAt).step().site();
    this.files = site.method().files();
    this.usualRest = healthy.restAfter(path, lastAt);
    this.streams = new StreamRules(path, lastAt, usualRest);
  }

  @Nullable Verdict verdict() {
    return Stream.<Supplier<@Nullable Verdict>>of(
            this::ignoredByItsCallee,
            this::calleeReleasesElsewhere,
            this::makerOfItsHolder,
            streams::withoutDiscardHook,
            this::usualCloser)
        .map(Supplier::get)
        .filter(Objects::nonNull)
        .findFirst()
        .map(verdict -> verdict.guess(true))
        .orElse(null);
  }

  /** A generic callee, such as a subscriber, whose code never looks at what it is given. */
  private @Nullable Verdict ignoredByItsCallee() {
    Target target = site.target();
    if (!path.get(lastAt).step().passesAsObject()) {
      return null;
    }
    List<Place> stack = path.get(lastAt).stack();
    Makers.Made receiver =
        Makers.ofReceiver(site, stack.subList(stack.indexOf(site.place()) + 1, stack.size()));
    Body callee =
        receiver == null ? null : files.method(receiver.type(), target.name(), target.descriptor());
    if (callee == null) {
      return null;
    }
    for (AbstractInsnNode at : callee.method().instructions) {
      if (at instanceof VarInsnNode use && use.var == callee.slotOf(target.operand())) {
        return null;
      }
    }
    return Verdict.on(
        Place.of(callee, callee.firstLine()), lastAt, "", Wording.LAST_TO_GET, "release it here");
  }

  /** A holder was made around the object, and nothing ever asked it to let go. */
  private @Nullable Verdict makerOfItsHolder() {
    if (!path.get(lastAt).step().fillsNewHolder()) {
      return null;
    }
    String holder = Wording.field(site.target().owner());
    return path.get(lastAt).stack().stream()
        .filter(frame -> !frame.method().equals("<init>") && !Lines.returnsAtOnce(frame, files))
        .findFirst()
        .filter(frame -> authors.isApplication(frame.internalName()))
        .map(
            frame ->
                Verdict.on(
                        frame,
                        lastAt,
                        "",
                        "made the " + holder + " that holds the object, and nothing closed that",
                        "close or release the " + holder + " on every path")
                    .keyed("held by " + Place.withoutNumbers(site.target().owner())))
        .orElse(null);
  }

  /** The callee knows the object by another type, and its code frees that on other paths. */
  private @Nullable Verdict calleeReleasesElsewhere() {
    Target target = site.target();
    boolean unentered =
        path.get(lastAt).step().action() == Action.PASS
            && path.stream()
                .skip(lastAt + 1L)
                .limit(1)
                .noneMatch(next -> next.step().action() == Action.ENTER);
    Body callee =
        unentered ? files.method(target.owner(), target.name(), target.descriptor()) : null;
    if (callee == null
        || !authors.isApplication(callee.owner().name)
        || target.operand() >= callee.inputs().size()) {
      return null;
    }
    MethodInsnNode release = Helpers.releaseOfInput(callee, target.operand());
    return release == null
        ? null
        : Verdict.on(
            Place.of(callee, callee.firstLine()),
            lastAt,
            "",
            "was given the object, and did not release it as it does at line "
                + Body.lineOf(release),
            "release it on every path");
  }

  /** A callback that only measures or tests the object leaves it to the code that asked. */
  @Nullable Verdict askerOf(Call callback) {
    Verdict subscriber = streams.subscribedWithoutConsumer(callback);
    if (subscriber != null) {
      return subscriber.guess(true);
    }
    List<Place> stack = path.get(callback.enteredAt).stack();
    Place self = callback.method.place();
    int result = Type.getReturnType(callback.method.descriptor()).getSort();
    Place asker =
        stack.stream().filter(frame -> !frame.isInSameMethodAs(self)).findFirst().orElse(null);
    if (asker == null
        || result == Type.VOID
        || result == Type.OBJECT
        || !Names.domainOf(asker.internalName()).equals(Names.domainOf(self.internalName()))) {
      return null;
    }
    return Verdict.on(
            asker, callback.enteredAt, "", Wording.LAST_TO_GET, "release it on every path")
        .guess(true);
  }

  /**
   * The user's code has the object inside a JDK type, such as a stream, and usually frees it so.
   */
  private @Nullable Verdict usualCloser() {
    List<Place> freeing =
        usualRest.stream()
            .filter(each -> each.step().action() == Action.RELEASE)
            .reduce((first, second) -> second)
            .map(Trail::stack)
            .orElse(List.of());
    Place user =
        freeing.stream()
            .filter(frame -> authors.isOwn(frame.internalName()))
            .findFirst()
            .orElse(null);
    if (user == null
        || site.method().isOwn()
        || Lines.callsAt(user, files).stream().noneMatch(UnseenRules::isOnJdkResource)) {
      return null;
    }
    return Verdict.on(
        user,
        lastAt,
        "",
        "frees such objects by reading or closing what holds them, and did not for this one",
        "close it on every path");
  }

  private static boolean isOnJdkResource(MethodInsnNode call) {
    return Set.of(
            "java/io/InputStream",
            "java/io/OutputStream",
            "java/io/Reader",
            "java/io/Closeable",
            "java/lang/AutoCloseable")
        .contains(call.owner);
  }
}
