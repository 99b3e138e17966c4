package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.site.Action;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules for a leaked count that a caller and its callee each left to the other. Each gives null
 * if it does not fit.
 */
final class CalleeRules {
  private final Replay replay;
  private final CodeFacts facts;
  private final Healthy healthy;

  CalleeRules(Replay replay, CodeFacts facts, Healthy healthy) {
    this.replay = replay;
    this.facts = facts;
    this.healthy = healthy;
  }

  /** A callee that takes the count only sometimes leaves it with its caller otherwise. */
  @Nullable Verdict handedBack(Count count) {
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
    // A caller learns of a refusal only from a result or an exception.
    boolean neverReleases =
        (!callee.method.descriptor().endsWith("V")
                || replay.step(callee.leftAt).action() == Action.THROWN)
            && facts.releaseBeside(replay.step(callee.enteredAt)) == null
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

  @Nullable Verdict calleeShouldHave(Count count) {
    if (!count.isWithMethod()) {
      return null;
    }
    Step last = replay.step(count.lastAt);
    boolean dispatched = facts.consumingAlternatives(last, replay.steps()) > 1;
    if (!dispatched && facts.releaseBeside(replay.step(count.takenAt)) != null) {
      return null;
    }
    for (Call callee : replay.calls()) {
      if (callee.enteredAt < count.lastAt || callee.lent || callee.lastSpend != null) {
        continue;
      }
      boolean deferred = last.action() == Action.CAPTURE && callee.method.is(last.site().target());
      boolean expected =
          callee.passedAt == count.lastAt
              && (dispatched
                  || healthy.isConsumedAt(last)
                  || facts.siblingConsumes(callee.method, callee.input)
                  || isGivenAtOnce(count, callee));
      if (deferred || expected) {
        return lastToGet(deferred ? callee : innermostOverload(callee), "release it here")
            .guess(deferred);
      }
    }
    return null;
  }

  /** The count went into a framework, which called application code with it, and no further. */
  @Nullable Verdict lastCallback(Count count) {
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
                  && (call.lastSpend == null || !call.lastSpend.isRelease)
                  && !deferred
                  && (keeps || !healthy.onlyBorrows(call) || leftUnusually(call))
              ? call
              : last;
    }
    return last == null
        ? null
        : lastToGet(last, "release it here, on failure and cancellation too").guess(true);
  }

  /** The object went to a library's method that may refuse it, and nothing came of that. */
  @Nullable Verdict refusedByATryMethod(Count count) {
    if (count.holder == Holder.FIELD || count.holder == Holder.LAMBDA) {
      return null;
    }
    List<Step> steps = replay.steps();
    for (int at = steps.size() - 1; at >= Math.max(count.firstAt, 0); at--) {
      Step step = steps.get(at);
      if (step.passesAsObject() && step.site().target().name().matches("try[A-Z].*")) {
        Site site = step.site();
        boolean delivered = at + 1 < steps.size() && steps.get(at + 1).action() == Action.ENTER;
        return delivered
                || steps.subList(at + 1, steps.size()).stream()
                    .anyMatch(later -> cameOf(later, site))
            ? null
            : Verdict.on(
                site.place(),
                at,
                site.target().name(),
                "gave the object to " + site.target().label() + ", and nothing got it from there",
                "release it when that call fails");
      }
    }
    return null;
  }

  private static boolean cameOf(Step later, Site offer) {
    return later.hasSite()
        && !later.action().leavesMethod()
        && (later.site().valueType().equals(offer.valueType())
            || (later.action() == Action.CALL_RELEASE && later.site().method().isOwn()));
  }

  private boolean leftUnusually(Call call) {
    return call.leftAt >= 0 && !healthy.hasSeen(replay.step(call.leftAt));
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

  /**
   * An object that is passed on in the line that gets it is meant for the callee, if that is ours
   * or makes a message of it.
   */
  private boolean isGivenAtOnce(Count count, Call callee) {
    Action got = replay.step(count.takenAt).action();
    return (got == Action.RESULT || got == Action.NEW || got == Action.CALL_RETAIN)
        && replay.site(count.takenAt).line() == replay.site(count.lastAt).line()
        && (callee.method.isOwn()
            || !replay.site(count.lastAt).method().isOwn()
            || CodeFacts.makesMessage(callee.method))
        && !healthy.onlyBorrows(callee)
        && !callee.method.isConstructor();
  }
}
