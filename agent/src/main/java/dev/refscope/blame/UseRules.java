package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for a use after a release that was in order: someone went on with the object for longer
 * than their count, or their loan, lasted. Each gives null if it does not fit.
 */
final class UseRules {
  private final Replay replay;
  private final int death;
  private final List<Place> stack;

  /** Takes the stack of the use. */
  UseRules(Replay replay, List<Place> stack) {
    this.replay = replay;
    this.death = replay.death();
    this.stack = stack;
  }

  @Nullable Verdict verdict() {
    if (!replay.endsInUse() || death == replay.steps().size()) {
      return null;
    }
    return Stream.<Supplier<@Nullable Verdict>>of(
            this::borrowedTooLong, this::usedAfterGiving, this::handedOnFromAField)
        .map(Supplier::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** A method got the object from a getter, and went on with it after its holder had let it go. */
  private @Nullable Verdict borrowedTooLong() {
    for (int at = death; at < replay.steps().size(); at++) {
      Call user = replay.callAt(at);
      if (user != null
          && user.gotAt < death
          && isFromAGetter(user.gotAt)
          && (user.lastSpend == null || user.lastSpend.at > death)) {
        return on(
            user.gotAt,
            "borrowed the object from %s, and used it after its holder had released it",
            "retain it here, or finish with it before its holder is released");
      }
    }
    return null;
  }

  /** A library freed the object in the course of a call, and the caller then went on with it. */
  private @Nullable Verdict usedAfterGiving() {
    if (death < 2 || replay.step(death - 2).action() == Action.CALL_RELEASE) {
      return null;
    }
    Set<Call> seen = new HashSet<>();
    for (int at = death - 1; at >= 0; at--) {
      Call call = replay.callAt(at);
      if (call != null
          && seen.add(call)
          && replay.step(at).action() == Action.PASS
          && call.leftAt < 0
          && !hasReturned(at)
          && hasMovedOn(replay.site(at).place())) {
        return on(
            at,
            "gave the object to %s, which freed it, and then went on to use it",
            "use it before handing it on, or retain it for that");
      }
    }
    return null;
  }

  /** A holder's clean-up freed an object that had been handed on, and was still in its field. */
  private @Nullable Verdict handedOnFromAField() {
    String field = "";
    boolean kept = false;
    for (int at = death - 1; at >= 0; at--) {
      Step step = replay.step(at);
      if (step.action() == Action.VISIT && field.isEmpty()) {
        field = step.site().source().field();
      }
      kept |= !field.isEmpty() && step.action() == Action.STORE;
      if (kept && step.action() == Action.PASS && step.site().source().field().equals(field)) {
        return on(
            at,
            "gave the object to %s, and left it in " + Wording.field(field) + " to be released",
            "take it out before handing it on, or retain it");
      }
    }
    return null;
  }

  /** Whether the use comes from another line of this place's method. */
  private boolean hasMovedOn(Place call) {
    return stack.stream()
        .anyMatch(frame -> frame.isInSameMethodAs(call) && frame.line() != call.line());
  }

  /** Whether the callee of this step was done before the death. */
  private boolean hasReturned(int pass) {
    return replay.calls().stream()
        .anyMatch(callee -> callee.passedAt == pass && callee.leftAt >= 0 && callee.leftAt < death);
  }

  private boolean isFromAGetter(int got) {
    return got > 0
        && replay.step(got - 1).action() == Action.RETURN
        && !replay.site(got - 1).source().field().isEmpty();
  }

  private Verdict on(int at, String reason, String fix) {
    Site site = replay.site(at);
    return Verdict.on(site.place(), at, "", reason.replace("%s", site.target().label()), fix);
  }
}
