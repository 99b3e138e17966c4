package dev.refscope.blame;

import dev.refscope.blame.Spend.Standing;
import dev.refscope.site.Action;
import dev.refscope.site.Step;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** How far a spender answers for its step, in the light of healthy lives and of its callers. */
final class Standings {
  private final Replay replay;
  private final CodeFacts facts;
  private final Healthy healthy;
  private final int death;

  Standings(Replay replay, CodeFacts facts, Healthy healthy) {
    this.replay = replay;
    this.facts = facts;
    this.healthy = healthy;
    this.death = replay.death();
  }

  /** A spender is not at fault if healthy lives do the same. */
  Standing of(Spend spend) {
    Spend gift = spend.earlier;
    boolean onlyLent =
        spend.standing == Standing.TWICE
            && gift != null
            && gift.implied
            && isUsual(gift)
            && isUsual(spend);
    return onlyLent || healthy.isRoutine(replay.step(spend.at)) ? Standing.EARNED : spend.standing;
  }

  boolean isUsual(Spend spend) {
    return healthy.hasSeen(replay.step(spend.at));
  }

  /** Whether a method's release of its input is its purpose: in a finally block, or routine. */
  boolean isMeant(Spend release) {
    Step step = replay.step(release.at);
    boolean isResource =
        step.site().target().name().equals("close") && facts.hasOtherRelease(step, List.of(step));
    return isResource
        || CodeFacts.copiesOf(step).count() > 1
        || (step.site().always() && healthy.hasSeen(step));
  }

  boolean followsARefusedRetain(Spend spend) {
    return spend.isRelease
        && IntStream.range(Math.min(death, spend.at), spend.at)
            .anyMatch(
                at ->
                    replay.isRetainCall(at)
                        && Objects.equals(replay.callAt(at), spend.call)
                        && replay.step(at + 1).hasSite());
  }

  /** Whether the spender was given the object when it was dead already. */
  boolean wasGivenDead(Spend spend) {
    Call call = spend.call;
    if (followsARefusedRetain(spend)) {
      return false;
    }
    if (call != null && (wasPassedBySpender(call) || (call.peeked && spend.keptAt > death))) {
      return true;
    }
    String field = replay.site(spend.at).source().field();
    return spend.at > death
        && replay.steps().subList(death, spend.at).stream()
            .anyMatch(
                step ->
                    step.action() == Action.STORE && step.site().target().field().equals(field));
  }

  private boolean wasPassedBySpender(Call call) {
    return call.passedAt > death
        && call.caller != null
        && (call.caller.lastSpend != null
            || call.caller.enteredAt < death
            || wasPassedBySpender(call.caller));
  }
}
