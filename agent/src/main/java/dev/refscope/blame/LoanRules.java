package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for a fault in which every release looks earned, since a loan was taken for a count on
 * the way. Each gives null if it does not fit.
 */
final class LoanRules {
  private final Replay replay;
  private final CodeFacts facts;
  private final Healthy healthy;
  private final int death;

  LoanRules(Replay replay, CodeFacts facts, Healthy healthy) {
    this.facts = facts;
    this.replay = replay;
    this.healthy = healthy;
    this.death = replay.death();
  }

  /** Whether a holder's clean-up came for the count that it was given, and that was gone. */
  boolean wasRobbed(Spend cleanUp) {
    String field = cleanUp.call == null ? "" : fieldOf(cleanUp);
    return !field.isEmpty()
        && cleanUp.isRelease
        && cleanUp.standing == Spend.Standing.UNEARNED
        && replay.spends().stream().anyMatch(spend -> replay.step(spend.at).storesInto(field))
        && IntStream.range(0, Math.min(death, cleanUp.at))
            .noneMatch(at -> isOwnersSpend(at, field));
  }

  /** The reader of that holder who handed the object out. */
  @Nullable Verdict handedOutOfItsHolder(Spend cleanUp) {
    String field = fieldOf(cleanUp);
    for (int at = Math.min(death, cleanUp.at) - 1; at >= 0; at--) {
      Call reader = replay.callAt(at);
      if (reader != null && isFrom(at, field) && handsOnWithoutRetain(reader, at)) {
        return Verdict.on(
            replay.site(at).place(),
            at,
            "",
            "handed the object on, and left it in " + Wording.field(field) + " to be released",
            "retain it before handing it on, or take it out");
      }
    }
    return null;
  }

  /** A method handed on a borrowed object, on a path that no healthy life takes. */
  @Nullable Verdict lastDeparture() {
    for (int at = death - 1; at >= 0; at--) {
      Step step = replay.step(at);
      Call call = replay.callAt(at);
      if (call != null
          && step.action() == Action.RESULT
          && !healthy.hasSeen(step)
          && step.site().source().inputs() != 0
          && handsOnWithoutRetain(call, at)) {
        Site site = step.site();
        return Verdict.on(
                site.place(),
                at,
                "",
                "got the object from "
                    + site.target().label()
                    + ", as no healthy life does, and handed it on without a count",
                "retain it on this path")
            .guess(true);
      }
    }
    return null;
  }

  /** A callback of a {@code forEach} knows no field, but the clean-up that runs it does. */
  private String fieldOf(Spend spend) {
    Call call = spend.call;
    String field = replay.site(spend.at).source().field();
    return field.isEmpty()
            && call != null
            && call.enteredAt > 0
            && replay.step(call.enteredAt - 1).action() == Action.VISIT
        ? replay.site(call.enteredAt - 1).source().field()
        : field;
  }

  private boolean isOwnersSpend(int at, String field) {
    Step step = replay.step(at);
    // A field that is never cleared cannot tell that its count has been handed on.
    boolean spends =
        step.action() == Action.CALL_RELEASE
            || (!facts.isEverCleared(field)
                && replay.spends().stream().anyMatch(spend -> spend.at == at));
    return step.takesOutOf(field) || (spends && isFrom(at, field));
  }

  private boolean isFrom(int at, String field) {
    return replay.step(at).hasSite() && replay.site(at).source().field().equals(field);
  }

  private boolean handsOnWithoutRetain(Call call, int from) {
    boolean handsOn =
        call.lastSpend != null && !call.lastSpend.isRelease && call.lastSpend.at >= from;
    for (int at = 0; at < death; at++) {
      if (call.equals(replay.callAt(at))) {
        if (replay.isRetainCall(at)) {
          return false;
        }
        handsOn |= at >= from && replay.step(at).action() == Action.RETURN && call.gotAt >= 0;
      }
    }
    return handsOn;
  }
}
