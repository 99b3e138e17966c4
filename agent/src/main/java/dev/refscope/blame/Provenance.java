package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Site;
import dev.refscope.site.Source;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows a reference that came without a count back to the method that should have retained it.
 * The method that keeps or gives away such a reference often only does what it is there for.
 */
final class Provenance {
  private final Replay replay;
  private final CodeFacts facts;
  private final Healthy healthy;

  Provenance(Replay replay, CodeFacts facts, Healthy healthy) {
    this.healthy = healthy;
    this.replay = replay;
    this.facts = facts;
  }

  /** The verdict on that method, or null if it is the step's own. */
  @Nullable Verdict of(int use) {
    int blamed = use;
    boolean onlyUpward = true;
    for (int at = earlier(use); at >= 0 && !isOwnToForeign(use, at); at = earlier(at)) {
      onlyUpward &= replay.step(at).action() != Action.RETURN;
      boolean decides =
          onlyUpward
              && (!onlyForwards(at)
                  || (blamed == use && replay.step(use).action() != Action.CALL_RELEASE));
      blamed = decides || replay.site(at).source().view() ? at : blamed;
    }
    Site site = replay.site(blamed);
    if (site.method().equals(replay.site(use).method())) {
      return null;
    }
    String what = site.source().view() ? "a view that shares its parent's count" : "the object";
    return Verdict.on(
        site.place(),
        blamed,
        "",
        replay.step(blamed).action() == Action.RETURN
            ? "returned " + what + ", and its caller took that for a count of its own"
            : "gave " + site.target().label() + " " + what + ", without a count for it to take",
        site.source().view() ? "take a retained view" : "retain it first");
  }

  /** The step that brought the reference to this one's variable, or -1. */
  private int earlier(int at) {
    Call call = Objects.requireNonNull(replay.callAt(at));
    Source source = replay.site(at).source();
    if (source.view()) {
      return -1;
    } else if (call.caller != null && source.isInput(call.input)) {
      boolean spentItsOwn = call.took && call.lastSpend != null && call.lastSpend.earlier != null;
      return !call.lent && !spentItsOwn && isMeantToTake(call, replay.step(at))
          ? call.passedAt
          : -1;
    }
    int got = lastOf(call, at, step -> isResult(step) && step.site().source().overlaps(source));
    if (got < 0) {
      return -1;
    }
    int before = got - 1;
    while (replay.step(before).action() == Action.EXIT) {
      before--;
    }
    Target maker = replay.site(got).target();
    boolean isCalleesOwn =
        replay.step(before).action() == Action.RETURN
            && (replay.site(before).source().inputs() == 0 || replay.site(before).source().view());
    return isCalleesOwn
        ? before
        : lastOf(call, got, step -> step.action() == Action.PASS && isCallOf(step, maker));
  }

  /** Whether the method exists to take its input over, and has no retain to have forgotten. */
  private boolean isMeantToTake(Call call, Step step) {
    Target target = step.site().target();
    if (CodeFacts.mayRetain(call.method)) {
      return false;
    } else if (step.action() == Action.STORE) {
      // A wrapper is made for its keeper, so its maker decides whether a count goes with it.
      return (call.method.isConstructor() || step.site().wrapper() || healthy.alwaysSpends(call))
          && facts.releaseOf(target.field()) != null;
    }
    return step.action() == Action.CALL_RELEASE
        || (step.action() == Action.PASS
            && target.contract() != Contract.KEEPS
            && replay.site(call.enteredAt).exitLine() == Site.ONLY_BY_EXCEPTION);
  }

  /** Whether the step is all that a lambda does with its input. */
  private boolean onlyForwards(int at) {
    Site site = replay.site(at);
    return site.place().method().startsWith("lambda$")
        && site.source().inputs() != 0
        && site.method().steps().stream().filter(step -> step.action() == Action.PASS).count() == 1;
  }

  private boolean isOwnToForeign(int use, int at) {
    return replay.site(use).method().isOwn() && !replay.site(at).method().isOwn();
  }

  private int lastOf(Call call, int before, Predicate<Step> fits) {
    for (int at = before - 1; at >= 0; at--) {
      if (call.equals(replay.callAt(at)) && fits.test(replay.step(at))) {
        return at;
      }
    }
    return -1;
  }

  private static boolean isResult(Step step) {
    return step.action() == Action.RESULT || step.action() == Action.NEW;
  }

  private static boolean isCallOf(Step step, Target target) {
    Target other = step.site().target();
    return other.name().equals(target.name()) && other.descriptor().equals(target.descriptor());
  }
}
