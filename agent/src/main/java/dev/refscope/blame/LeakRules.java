package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.Comparator;
import java.util.List;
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
    return replay.leftOver().stream()
        .filter(each -> each.lastAt >= 0)
        .min(
            Comparator.comparing(LeakRules::likeliestLoser)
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
    RetainRules retains = new RetainRules(replay, facts);
    FieldRules fields = new FieldRules(replay, facts);
    List<Function<Count, @Nullable Verdict>> rules =
        List.of(
            fields::dropped,
            fields::skippedByItsHolder,
            this::handedBack,
            retains::needlessRetain,
            retains::oddRetain,
            this::calleeShouldHave,
            fields::forgottenByItsHolder,
            this::stillHeld,
            this::lastCallback,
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

  private static Holder likeliestLoser(Count count) {
    return count.visitedAt >= 0 ? Holder.LEAVER : count.holder;
  }

  /** A callee that takes the count only sometimes leaves it with its caller otherwise. */
  private @Nullable Verdict handedBack(Count count) {
    Call callee = count.call;
    if (count.holder != Holder.LEAVER
        || callee == null
        || callee.passedAt < 0
        || count.takenAt != callee.enteredAt
        || callee.lastSpend != null) {
      return null;
    }
    boolean refused =
        callee.method.descriptor().endsWith("Z")
            && replay.step(callee.leftAt).action() == Action.EXIT
            && facts.releaseBeside(replay.step(callee.passedAt)) != null;
    boolean neverReleases =
        facts.releaseBeside(replay.step(callee.enteredAt)) == null
            && facts.releaseBeside(replay.step(callee.passedAt)) != null;
    if (!refused && !neverReleases && !healthy.handsBackAt(replay.step(callee.leftAt))) {
      return null;
    }
    Site site = replay.site(callee.passedAt);
    return Verdict.on(
        site.place(),
        callee.passedAt,
        site.target().name(),
        "kept its count when " + site.target().label() + " did not take it, and never released it",
        "release it when that call declines or fails");
  }

  private @Nullable Verdict calleeShouldHave(Count count) {
    if (!count.isWithMethod() || facts.releaseBeside(replay.step(count.takenAt)) != null) {
      return null;
    }
    Step last = replay.step(count.lastAt);
    for (Call callee : replay.calls()) {
      if (callee.enteredAt < count.lastAt || callee.lent || callee.lastSpend != null) {
        continue;
      }
      boolean deferred = last.action() == Action.CAPTURE && callee.method.is(last.site().target());
      boolean expected =
          callee.passedAt == count.lastAt
              && (healthy.isConsumedAt(last)
                  || facts.siblingConsumes(callee.method, callee.input)
                  || isGivenAtOnce(count, callee));
      if (deferred || expected) {
        return lastToGet(deferred ? callee : innermostOverload(callee), "release it here")
            .guess(deferred);
      }
    }
    return null;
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

  /** The count went into a framework, which called application code with it, and no further. */
  private @Nullable Verdict lastCallback(Count count) {
    if (count.holder != Holder.LIBRARY) {
      return null;
    }
    Call last = null;
    for (Call call : replay.calls()) {
      boolean keeps = replay.keeps().stream().anyMatch(keep -> keep.call().equals(call));
      boolean deferred = replay.keeps().stream().anyMatch(keep -> call.method.is(keep.lambda()));
      last =
          call.enteredAt > count.lastAt
                  && call.caller == null
                  && !call.lent
                  && !deferred
                  && (keeps || !healthy.onlyBorrows(call))
              ? call
              : last;
    }
    return last == null
        ? null
        : lastToGet(last, "release it here, on failure and cancellation too").guess(true);
  }

  private Verdict lastToGet(Call call, String fix) {
    int at = call.leftAt >= 0 ? call.leftAt : call.enteredAt;
    return Verdict.on(replay.site(at).place(), at, "", Wording.LAST_TO_GET, fix);
  }

  /** An overload that passes the object to another one leaves the work to that. */
  private Call innermostOverload(Call call) {
    return replay.calls().stream()
        .filter(
            each ->
                call.equals(each.caller)
                    && each.method.place().isInSameMethodAs(call.method.place()))
        .findFirst()
        .map(this::innermostOverload)
        .orElse(call);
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
      case FIELD ->
          Verdict.on(
                  site.place(),
                  count.lastAt,
                  "",
                  "put the object in "
                      + FieldRules.fieldName(count)
                      + ", where nothing released it",
                  "release "
                      + FieldRules.fieldName(count)
                      + " when its holder is done, on failure too")
              .keyed("held by " + Place.withoutNumbers(site.target().owner()));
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

  /**
   * An object that is passed on in the line that gets it is meant for the callee, if that is ours
   * or makes a message of it.
   */
  private boolean isGivenAtOnce(Count count, Call callee) {
    Action got = replay.step(count.takenAt).action();
    return (got == Action.RESULT || got == Action.NEW)
        && replay.site(count.takenAt).line() == replay.site(count.lastAt).line()
        && (callee.method.isOwn()
            || !replay.site(count.lastAt).method().isOwn()
            || CodeFacts.makesMessage(callee.method))
        && !healthy.onlyBorrows(callee)
        && !callee.method.place().method().equals("<init>");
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
