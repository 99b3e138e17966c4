package dev.refscope.blame;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.refscope.blame.Count.Holder;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Blames a leak on the count that a replay leaves over. The first rule that fits speaks. */
final class LeakRules {
  private final Replay replay;
  private final CodeFacts facts;
  private final Healthy healthy;

  LeakRules(Replay replay, CodeFacts facts, Healthy healthy) {
    this.replay = replay;
    this.facts = facts;
    this.healthy = healthy;
  }

  /** The count that is likeliest to be the lost one; null if application code had none of them. */
  @Nullable Count lostCount() {
    List<Count> left = replay.leftOver().stream().filter(each -> each.lastAt >= 0).toList();
    Map<Step, Long> perStep =
        left.stream().collect(groupingBy(each -> replay.step(each.lastAt), counting()));
    return left.stream()
        .min(
            Comparator.<Count, Boolean>comparing(
                    each -> perStep.getOrDefault(replay.step(each.lastAt), 0L) < Balance.MANY)
                .thenComparing(this::isOneOfAReleasedBatch)
                .thenComparing(LeakRules::likeliestLoser)
                .thenComparing(each -> each.offered)
                .thenComparing(each -> !each.retained))
        .orElse(null);
  }

  /** Null if there is no {@link #lostCount}. */
  @Nullable Verdict verdict() {
    Count count = lostCount();
    if (count == null) {
      return null;
    }
    RetainRules retains = new RetainRules(replay, facts, healthy);
    CalleeRules callees = new CalleeRules(replay, facts, healthy);
    FieldRules fields = new FieldRules(replay, facts);
    List<Function<Count, @Nullable Verdict>> rules =
        List.of(
            fields::dropped,
            fields::skippedByItsHolder,
            retains::novelRetain,
            callees::refusedByATryMethod,
            callees::handedBack,
            retains::needlessRetain,
            retains::oddRetain,
            fields::notTakenFromItsHolder,
            callees::calleeShouldHave,
            fields::forgottenByItsHolder,
            lost -> fields.letGoWithItsHolder(lost, healthy),
            this::stillHeld,
            callees::lastCallback,
            fields::passedOverByACleanUp,
            retains::retainOfACollectedObject,
            lost -> FilterRules.filteredOut(replay, lost),
            fields::leftInALentCollection);
    for (Function<Count, @Nullable Verdict> rule : rules) {
      Verdict verdict = rule.apply(count);
      if (verdict != null) {
        return verdict.usually(usually(count));
      }
    }
    return lastHandOff(count).usually(usually(count));
  }

  /** A trail with many counts folds the releases of a batch of views into one. */
  private boolean isOneOfAReleasedBatch(Count count) {
    Spend last = count.isWithMethod() && count.call != null ? count.call.lastSpend : null;
    return last != null
        && last.isRelease
        && replay.step(last.at).equals(replay.step(last.at + 1))
        && count.variable.overlaps(last.variable);
  }

  private static Holder likeliestLoser(Count count) {
    return count.visitedAt >= 0 ? Holder.LEAVER : count.holder;
  }

  private @Nullable Verdict stillHeld(Count count) {
    Call call = count.call;
    if (!count.isWithMethod() || call == null) {
      return null;
    }
    Step taken = replay.step(count.takenAt);
    int lastAt = lastStepWith(count, call);
    Site last = replay.site(lastAt);
    Step exit = call.leftAt < 0 ? null : replay.step(call.leftAt);
    boolean thrown =
        exit != null ? exit.action() == Action.THROWN : last.exitLine() == Site.ONLY_BY_EXCEPTION;
    boolean releasesElsewhere = facts.releaseBeside(taken) != null;
    String detail = taken.action() == Action.ENTER ? "" : taken.site().target().name();
    String got =
        replay.isRetainCall(count.takenAt)
            ? "retained the object"
            : taken.action() == Action.DECLINED
                ? "kept the object when " + taken.site().target().label() + " declined it"
                : taken.action() == Action.ENTER
                    ? "was given the object"
                    : "got the object from " + taken.site().target().label();
    if (thrown) {
      Place place = last.exitLine() > 0 ? last.place().atLine(last.exitLine()) : last.place();
      return Verdict.on(
              place,
              lastAt,
              detail,
              got + ", and an exception left the method before the release",
              "release it in a finally block")
          .through(Verdict.Through.EXCEPTION);
    }
    int exitLine = exit != null ? exit.site().line() : last.exitLine();
    if (exitLine > 0
        && (releasesElsewhere || taken.action() == Action.ENTER)
        && !replay.isRetainCall(count.takenAt)) {
      return Verdict.on(
              last.place().atLine(exitLine),
              exit != null ? call.leftAt : lastAt,
              detail,
              got + ", and left here without releasing it or handing it on",
              "release it on this path too")
          .guess(count.offered && !releasesElsewhere);
    }
    String end =
        exitLine > 0 && releasesElsewhere
            ? ", and left at line " + exitLine + " without releasing it"
            : ", and never released it";
    return Verdict.on(
            taken.site().place(),
            count.takenAt,
            detail,
            got + end,
            releasesElsewhere ? "release it on every path" : "release it when done with it")
        .guess(count.offered && !releasesElsewhere);
  }

  private Verdict lastHandOff(Count count) {
    Site site = replay.site(count.lastAt);
    String label = site.target().label();
    return switch (count.holder) {
      case LAMBDA ->
          Verdict.on(
              site.place(),
              count.lastAt,
              "callback",
              "gave the count to a callback that never ran",
              "release it also when the callback is cancelled, rejected or skipped");
      case FIELD -> new FieldRules(replay, facts).leftInItsField(count);
      case COLLECTION ->
          Verdict.on(
              site.place(),
              count.lastAt,
              site.target().name(),
              "handed the count to " + label + ", where nothing released it",
              "release what is left there when it is abandoned");
      case POOL ->
          Verdict.on(
              site.place(),
              count.lastAt,
              "pool",
              "autoreleased the object into a pool that was never drained",
              "close the pool");
      default ->
          Verdict.on(
                  site.place(),
                  count.lastAt,
                  site.target().name(),
                  (replay.step(count.lastAt).action() == Action.RETURN
                          ? "returned the object"
                          : "handed the count to " + label)
                      + ", and nothing released it after that",
                  "check who is to release it from here on")
              .guess(true);
    };
  }

  /** The method's last step with the count's variable, before it ran again. */
  private int lastStepWith(Count count, Call call) {
    int last = count.lastAt;
    for (int at = last + 1;
        at < replay.steps().size() && !replay.step(at).equals(replay.step(count.takenAt));
        at++) {
      Action action = replay.step(at).action();
      if (call.equals(replay.callAt(at))
          && (action == Action.CALL_RETAIN
              || action == Action.CALL_RELEASE
              || action == Action.PASS)
          && replay.site(at).source().overlaps(count.variable)) {
        last = at;
      }
    }
    return last;
  }

  private String usually(Count count) {
    Step spend = healthy.spendAfter(replay.step(count.lastAt));
    spend =
        spend != null || count.takenAt < 0 ? spend : healthy.spendAfter(replay.step(count.takenAt));
    if (spend != null) {
      return Wording.spent(spend) + " at " + spend.site().place();
    }
    Step release =
        !count.field.isEmpty()
            ? facts.releaseOf(count.field)
            : count.takenAt < 0 ? null : facts.releaseBeside(replay.step(count.takenAt));
    return release == null ? "" : "released, on other paths, at " + release.site().place();
  }
}
