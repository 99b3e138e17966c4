package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rules for a leak that comes from one retain too many. Each gives null if it does not fit. */
final class RetainRules {
  private final Replay replay;
  private final CodeFacts facts;
  private final Healthy healthy;

  RetainRules(Replay replay, CodeFacts facts, Healthy healthy) {
    this.healthy = healthy;
    this.replay = replay;
    this.facts = facts;
  }

  /** The holder skipped no release, so it meant to part with its count, and a retain doubled it. */
  @Nullable Verdict needlessRetain(Count count) {
    if (!count.isWithMethod() || replay.isRetainCall(count.takenAt)) {
      return null;
    }
    Step taken = replay.step(count.takenAt);
    boolean leftToHelper = leftItToAHelper(count);
    if (!leftToHelper && facts.hasOtherRelease(taken, replay.steps())) {
      return null;
    }
    boolean releases = !leftToHelper && facts.releaseBeside(taken) != null;
    for (int at : retainsAfter(count.takenAt)) {
      Call retainer = replay.callAt(at);
      if (retainer == null || !isWithin(retainer, count.call)) {
        continue;
      }
      boolean handedOn =
          retainer.gaveAway || (retainer.lastSpend != null && !retainer.lastSpend.isRelease);
      if (retainer.equals(count.call)
          ? handedOn || retainer.lastSpend != null
          : handedOn && !releases) {
        Verdict caller = isUsual(at) ? oddCallerOf(retainer, count) : null;
        return caller != null
            ? caller
            : Verdict.on(
                    replay.site(at).place(),
                    at,
                    "retain",
                    "retained the object"
                        + (handedOn ? " to hand it on" : "")
                        + ", and the count that came with it was never released",
                    "drop this retain, or release the original count")
                .guess(!retainer.equals(count.call));
      }
    }
    return null;
  }

  /** Whether the method's last step calls its own class, and no release of its comes after. */
  private boolean leftItToAHelper(Count count) {
    Step last = replay.step(count.lastAt);
    Site site = last.site();
    return last.action() == Action.PASS
        && site.target().owner().equals(site.place().internalName())
        && site.target().descriptor().endsWith("V")
        && site.method().steps().stream()
            .noneMatch(
                step -> step.action() == Action.CALL_RELEASE && step.site().line() >= site.line());
  }

  /** The count was left where healthy lives pass too, and this one took a retain that they lack. */
  @Nullable Verdict novelRetain(Count count) {
    Call holder = count.call;
    boolean leftAsUsual =
        healthy.hasSeen(replay.step(count.lastAt))
            && count.isWithMethod()
            && holder != null
            && (holder.leftAt < 0 || returnsAsUsual(replay.step(holder.leftAt)));
    for (int at : leftAsUsual ? retainsAfter(0) : List.<Integer>of()) {
      Call retainer = replay.callAt(at);
      if (!healthy.hasSeen(replay.step(at))
          && retainer != null
          && (retainer.gaveAway || (retainer.lastSpend != null && !retainer.lastSpend.isRelease))) {
        return Verdict.on(
            replay.site(at).place(),
            at,
            "retain",
            "retained the object to hand it on, a step that no healthy life takes",
            "drop this retain, or release the original count");
      }
    }
    return null;
  }

  private boolean returnsAsUsual(Step exit) {
    return exit.action() == Action.EXIT && healthy.hasSeen(exit);
  }

  /** Whether healthy lives take the step, or this life has before. */
  private boolean isUsual(int at) {
    return healthy.hasSeen(replay.step(at)) || replay.steps().indexOf(replay.step(at)) < at;
  }

  /** The unusual ones come first. */
  private List<Integer> retainsAfter(int start) {
    return IntStream.range(start, replay.steps().size())
        .filter(replay::isRetainCall)
        .boxed()
        .sorted(Comparator.comparing(this::isUsual))
        .toList();
  }

  /** The retain is a usual one, but this call that leads to it is not. */
  private @Nullable Verdict oddCallerOf(Call retainer, Count count) {
    for (Call callee = retainer;
        callee.caller != null && !callee.equals(count.call);
        callee = callee.caller) {
      if (!isUsual(callee.passedAt)) {
        Site site = replay.site(callee.passedAt);
        return Verdict.on(
            site.place(),
            callee.passedAt,
            "retain",
            "gave the object to "
                + site.target().label()
                + ", which takes a count of its own, and the count that came with it was never released",
            "release the original count here, or hand that on");
      }
    }
    return null;
  }

  /**
   * Of a method's retains, the one on every path has the release, and one on this path has none.
   */
  @Nullable Verdict oddRetain(Count count) {
    if (!count.isWithMethod()
        || !replay.isRetainCall(count.takenAt)
        || !replay.site(count.takenAt).always()) {
      return null;
    }
    for (int at = count.takenAt + 1; at < replay.steps().size(); at++) {
      Call call = replay.callAt(at);
      if (replay.isRetainCall(at)
          && call != null
          && call.equals(count.call)
          && call.lastSpend != null
          && !replay.site(at).always()) {
        return Verdict.on(
            replay.site(at).place(),
            at,
            "retain",
            "retained the object once more on this path, and never released that count",
            "drop this retain, or release it too");
      }
    }
    return null;
  }

  /** The method that took the object from a collection had a count there, and made another. */
  @Nullable Verdict retainOfACollectedObject(Count count) {
    int at = replay.lastLookAfter(count) + 1;
    Call call = at == 0 || at == replay.steps().size() ? null : replay.callAt(at);
    return call != null
            && count.field.isEmpty()
            && replay.isRetainCall(at)
            && call.lastSpend != null
            && !call.lastSpend.implied
            && !call.lastSpend.isRelease
        ? Verdict.on(
                replay.site(at).place(),
                at,
                "retain",
                "retained the object to hand it on, and its collection's count was never released",
                "drop this retain, or release what is in the collection")
            .guess(true)
        : null;
  }

  private boolean isWithin(Call call, @Nullable Call outer) {
    Call caller =
        call.caller != null
            ? call.caller
            : replay.keeps().stream()
                .filter(keep -> keep.at() < call.enteredAt && call.method.is(keep.lambda()))
                .map(Counts.Keep::call)
                .findFirst()
                .orElse(null);
    return call.equals(outer)
        || (caller != null && !caller.equals(call) && isWithin(caller, outer));
  }
}
