package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rule for a field that gives a recycled object out more often than this life went in. An
 * earlier life was left there, and the method that ended that one is to blame.
 */
final class StaleRules {
  private final Replay replay;
  private final CodeFacts facts;
  private final List<Place> stack;

  /** Takes the stack of the fault. */
  StaleRules(Replay replay, CodeFacts facts, List<Place> stack) {
    this.stack = stack;
    this.replay = replay;
    this.facts = facts;
  }

  /** Null if no field does, or no life is known to have been left in it. */
  @Nullable Verdict verdict(List<Step> previousLife, Healthy healthy) {
    return replay.steps().stream()
        .map(
            step ->
                step.action() == Action.CALL_RELEASE
                    ? step.site().source().field()
                    : filledField(step))
        .filter(field -> !field.isEmpty())
        .distinct()
        .filter(field -> givesOutTooOften(field) || isNeverFilled(field))
        .flatMap(
            field ->
                Stream.concat(Stream.of(previousLife), healthy.livesNeverTakenFrom(field))
                    .map(life -> leaver(life, field)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private boolean isNeverFilled(String field) {
    return replay.steps().contains(Steps.of(Action.BORN))
        && replay.steps().stream().map(StaleRules::filledField).noneMatch(field::equals);
  }

  private boolean givesOutTooOften(String field) {
    int inside = 0;
    Call taker = null;
    for (int at = 0; at < replay.steps().size(); at++) {
      Step step = replay.step(at);
      boolean takes = step.takesOutOf(field);
      boolean stores =
          step.storesInto(field)
              || (step.computingField().equals(field) && taker == null && inside == 0);
      if (inside == 0 && taker != null && (takes || readsAnew(at, field, taker))) {
        return true;
      }
      inside = Math.max(0, inside + (stores ? 1 : takes ? -1 : 0));
      taker = takes ? replay.callAt(at) : taker;
    }
    return inside == 0 && taker != null && isUsedThrough(field, taker);
  }

  /** A plain use has no site, but the stack shows that the field's own class made it. */
  private boolean isUsedThrough(String field, Call taker) {
    int last = replay.steps().size() - 2;
    return replay.endsInUse()
        && replay.step(last).takesOutOf(field)
        && stack.stream().noneMatch(taker.method.place()::isInSameMethodAs)
        && stack.stream().anyMatch(frame -> field.startsWith(frame.internalName() + "."));
  }

  /** The method that took the object out goes on with it in a local. */
  private boolean readsAnew(int at, String field, Call taker) {
    Step step = replay.step(at);
    return step.hasSite()
        && step.site().source().field().equals(field)
        && (step.action() == Action.VISIT || !taker.equals(replay.callAt(at)))
        && (step.site().source().locals() == 0 || step.looksIntoCollection());
  }

  private @Nullable Verdict leaver(List<Step> life, String field) {
    if (life.stream().map(StaleRules::filledField).noneMatch(field::equals)
        || life.stream().anyMatch(step -> step.takesOutOf(field))) {
      return null;
    }
    Step last = null;
    for (Spend spend : new Replay(life, facts, false).spends()) {
      Step step = life.get(spend.at);
      boolean parts =
          spend.call != null && (spend.isRelease || !spend.implied || isFrom(step, field));
      // Whoever gets it from that method knows nothing of the field.
      if (parts && (last == null || !isFrom(last, field) || isFrom(step, field))) {
        last = step;
      }
    }
    return last == null
            || (isNeverFilled(field) && !(isFrom(last, field) && facts.isEverCleared(field)))
        ? null
        : Verdict.on(
                last.site().place(),
                -1,
                "",
                "parted with an earlier life of the object, and left it in " + Wording.field(field),
                "take it out of " + Wording.field(field) + " when it is released or handed on")
            .through(Verdict.Through.PREVIOUS_LIFE);
  }

  private static String filledField(Step step) {
    return step.action() == Action.STORE ? step.site().target().field() : step.computingField();
  }

  private static boolean isFrom(Step step, String field) {
    return step.site().source().field().equals(field);
  }
}
