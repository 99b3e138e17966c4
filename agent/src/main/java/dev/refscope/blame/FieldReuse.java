package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.List;

/**
 * Tells whether a field or collection still had the object when its count was spent, and gave it
 * out again.
 */
final class FieldReuse {
  private final Replay replay;
  private final CodeFacts facts;
  private final boolean isUse;

  FieldReuse(Replay replay, CodeFacts facts) {
    this.replay = replay;
    this.facts = facts;
    this.isUse = replay.endsInUse();
  }

  boolean followsFrom(Spend spend) {
    Site site = replay.site(spend.at);
    String field = site.source().field();
    return !field.isEmpty()
        && spend.standing == Spend.Standing.EARNED
        // A wrapper's field is final, and each new wrapper has its own.
        && (site.source().inputs() != 1 || facts.isEverCleared(field))
        && (!spend.implied || (!isUse && facts.isEverCleared(field)))
        // Nobody looks into a dead holder, so the next one to have the object there is another.
        && !site.place().method().startsWith("dealloc")
        && replay.steps().subList(0, spend.at).stream().noneMatch(step -> step.takesOutOf(field))
        && !CodeFacts.retainsField(site.method(), field)
        && isFoundAgain(field, spend.at);
  }

  /** Whether the spender took the object out of a collection where another's release left it. */
  boolean findsALeftOver(Spend spend) {
    String field = replay.site(spend.at).source().field();
    int gotAt = spend.call == null ? -1 : spend.call.gotAt;
    return gotAt >= 0
        && replay.step(gotAt).takesOutOf(field)
        && replay.spends().stream()
            .anyMatch(
                earlier ->
                    earlier.at < gotAt
                        && earlier.call != null
                        && earlier.isRelease
                        && isAbout(replay.step(earlier.at), field)
                        && followsFrom(earlier));
  }

  boolean onlyBorrowsElsewhere(Spend spend) {
    return spend.isRelease
        && spend.at < replay.death()
        && facts.isClearedWithoutRelease(replay.site(spend.at).source().field());
  }

  boolean leavesItInACollection(Spend spend) {
    Call call = spend.call;
    if (call == null || !spend.isRelease || spend.standing != Spend.Standing.EARNED) {
      return false;
    }
    String field = replay.site(spend.at).source().field();
    List<Step> steps = replay.steps();
    return steps.subList(0, spend.at).stream()
            .anyMatch(
                step -> step.looksIntoCollection() && step.site().method().equals(call.method))
        && steps.subList(spend.at, steps.size()).stream()
            .takeWhile(step -> step.action() != Action.DROP)
            .anyMatch(
                step ->
                    step.looksIntoCollection()
                        && isAbout(step, field)
                        && !step.site().method().equals(call.method));
  }

  private boolean isFoundAgain(String field, int after) {
    for (Step later : replay.steps().subList(after + 1, replay.steps().size())) {
      if (isAbout(later, field) && later.action() != Action.VISIT) {
        return later.action() != Action.DROP;
      }
    }
    // A plain use of the field has no site.
    return isUse;
  }

  private static boolean isAbout(Step step, String field) {
    return step.hasSite() && step.site().source().field().equals(field);
  }
}
