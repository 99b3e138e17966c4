package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.ledger.Trail;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import dev.refscope.site.WovenMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Goes through a trail's steps, and follows each count from holder to holder. */
final class Replay {
  private final List<Step> steps;
  private final Arrivals arrivals;
  private final Departures departures;
  private final Counts counts = new Counts();
  private final List<Call> calls = new ArrayList<>();
  private final @Nullable Call[] callAt;

  /** The last step with a site on this thread, or -1. */
  private int lastSite = -1;

  /** Whether that site's counting call has had its effect. */
  private boolean lastSiteUsed;

  /** The counting call that each other thread was in the middle of, by the id of its step. */
  private final Map<Integer, Integer> interrupted = new HashMap<>();

  private int thread;
  private @Nullable Count lastReleased;

  /** Follows the strong counts, or the weak ones. */
  Replay(List<Step> steps, CodeFacts facts, boolean weak) {
    this.steps = steps;
    this.arrivals = new Arrivals(this, counts, facts);
    this.departures = new Departures(this, counts, facts);
    this.callAt = new Call[steps.size()];
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      if (step.hasSite()) {
        atSite(step, at);
        lastSite = at;
        lastSiteUsed = false;
      } else {
        inCountingClass(step, at, weak);
      }
    }
  }

  static List<Step> stepsOf(Trail trail) {
    return trail.path().stream().map(Trail::step).toList();
  }

  Step step(int at) {
    return steps.get(at);
  }

  Site site(int at) {
    return step(at).site();
  }

  boolean isRetainCall(int at) {
    return step(at).action() == Action.CALL_RETAIN;
  }

  boolean endsInUse() {
    return step(steps.size() - 1).action() == Action.USE_AFTER_RELEASE;
  }

  /** The index of the death, or the number of steps if there was none. */
  int death() {
    int at = steps.indexOf(Steps.of(Action.DEATH));
    return at < 0 ? steps.size() : at;
  }

  List<Step> steps() {
    return steps;
  }

  @Nullable Call callAt(int at) {
    return callAt[at];
  }

  List<Call> calls() {
    return calls;
  }

  List<Spend> spends() {
    return counts.spends();
  }

  List<Counts.Keep> keeps() {
    return counts.keeps();
  }

  /** The last step that saw a count's object in the collection where that count is, or -1. */
  int lastLookAfter(Count count) {
    boolean kept = count.holder == Holder.COLLECTION || count.holder == Holder.FIELD;
    for (int at = steps.size() - 1; kept && at > count.lastAt; at--) {
      if (step(at).looksIntoCollection()) {
        return at;
      }
    }
    return -1;
  }

  /** The counts that were never released, without those that handles answer for. */
  List<Count> leftOver() {
    return counts.all().stream()
        .filter(count -> !count.phantom && count.holder != Holder.HANDLE)
        .toList();
  }

  private void inCountingClass(Step step, int at, boolean weak) {
    Action action = step.action();
    for (int i = 0; i < step.amount(); i++) {
      if (action == (weak ? Action.RETAIN_WEAK : Action.RETAIN)) {
        retain(at);
      } else if (action == (weak ? Action.RELEASE_WEAK : Action.RELEASE)) {
        release(at);
      } else if (!weak) {
        strongOnly(action, at);
      }
    }
    if (action == Action.THREAD) {
      switchTo(step);
    } else if (action == Action.RETAIN || action == Action.RELEASE) {
      lastSiteUsed |= !weak;
    }
  }

  /** Another thread's steps can come between a retain or release and the site that called it. */
  private void switchTo(Step next) {
    if (!lastSiteUsed && (lastSiteIs(Action.CALL_RETAIN) || lastSiteIs(Action.CALL_RELEASE))) {
      interrupted.put(thread, lastSite);
    }
    thread = next.id();
    lastSite = Objects.requireNonNullElse(interrupted.remove(thread), -1);
    lastSiteUsed = false;
  }

  private void strongOnly(Action action, int at) {
    switch (action) {
      case BORN, ADOPTED -> counts.all().add(new Count(at, false));
      case HANDLE_RETAIN -> {
        Count count = new Count(at, true);
        count.holder = Holder.HANDLE;
        counts.all().add(count);
      }
      case HANDLE_RELEASE -> counts.all().remove(counts.spendAnonymously(at, Holder.HANDLE));
      case AUTORELEASE -> {
        Count count =
            counts.latest(
                each ->
                    each.lastAt >= 0 && each.lastAt == lastSite && each.holder != Holder.METHOD);
        count =
            count != null ? count : counts.firstOf(Holder.HANDLE, Holder.LIBRARY, Holder.METHOD);
        if (count != null) {
          count.park(Holder.POOL, count.lastAt);
        }
      }
      case UNDO -> {
        if (lastReleased != null && !counts.all().contains(lastReleased)) {
          counts.all().add(lastReleased);
          counts.spends().remove(counts.spends().size() - 1);
        }
      }
      default -> {}
    }
  }

  private void retain(int at) {
    Count count = new Count(at, true);
    counts.all().add(count);
    Call call = lastSite < 0 ? null : callAt[lastSite];
    if (call == null) {
      return;
    }
    if (lastSiteIs(Action.CALL_RETAIN) && !lastSiteUsed) {
      count.giveTo(call, lastSite, step(lastSite).site());
      departures.payForKeep(call, count);
    } else if (lastSiteIs(Action.PASS) || lastSiteIs(Action.CAPTURE)) {
      // The callee retained for itself.
      count.firstAt = lastSite;
    }
  }

  private void release(int at) {
    lastSite =
        lastSiteIs(Action.CALL_RELEASE) && !isOfItsOwnField() ? outermostRelease() : lastSite;
    Call call = lastSite < 0 ? null : callAt[lastSite];
    boolean direct = lastSiteIs(Action.CALL_RELEASE);
    boolean inCallee =
        lastSiteIs(Action.PASS)
            && step(lastSite).site().target().contract() == Contract.UNKNOWN
            && counts.firstOf(Holder.LIBRARY, Holder.POOL) == null;
    lastReleased =
        call != null && !lastSiteUsed && (direct || inCallee)
            ? counts.spend(call, step(lastSite).site(), lastSite, true, false)
            : counts.spendAnonymously(at, Holder.POOL);
    counts.all().remove(lastReleased);
  }

  private void atSite(Step step, int at) {
    // A batch of views of one object takes each step once for every view.
    boolean enters = step.action() == Action.ENTER && !step.equals(step(at - 1));
    Call call = enters ? begin(arrivals.enter(step, at)) : callOf(step.site().method());
    callAt[at] = call;
    switch (step.action()) {
      case ENTER -> {
        if (!enters) {
          arrivals.takeAnother(call);
        }
      }
      case RESULT, NEW -> arrivals.receive(call, step, at);
      case RETURN -> arrivals.giveBack(call, step.site(), at);
      case EXIT, THROWN -> departures.leave(call, at);
      case PASS -> departures.pass(call, step, at);
      case CAPTURE, STORE -> departures.keep(call, step, at);
      case CALL_RELEASE -> departures.releaseField(step);
      case DECLINED -> departures.decline(call, step, at);
      case DROP, VISIT -> departures.reachField(call, step, at);
      default -> {}
    }
    arrivals.passed(step, at);
  }

  private Call begin(Call call) {
    calls.add(call);
    return call;
  }

  private Call callOf(WovenMethod method) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      if (calls.get(i).method.equals(method) && calls.get(i).leftAt < 0) {
        return calls.get(i);
      }
    }
    return begin(new Call(method));
  }

  /**
   * The last site, a release; or its caller's, since a close() that passes the call on acts for
   * that.
   */
  int outermostRelease() {
    int at = lastSite - 1;
    while (site(lastSite).source().inputs() == 1 && isOnTheWayToRelease(step(at))) {
      at--;
    }
    boolean calledIt =
        step(at).action() == Action.CALL_RELEASE
            && (at == lastSite - 1
                || site(at).target().name().equals(site(lastSite).place().method()));
    return calledIt ? at : lastSite;
  }

  /** Whether a count in the releasing wrapper's field has not gone with it to any caller. */
  private boolean isOfItsOwnField() {
    String field = site(lastSite).source().field();
    Count count = counts.latest(each -> each.isIn(field));
    return count != null
        && (count.holder == Holder.COLLECTION
            || (count.isWithMethod() && count.call != null && count.call.method.isConstructor()));
  }

  private static boolean isOnTheWayToRelease(Step step) {
    return step.action() == Action.VISIT
        || step.action() == Action.RETURN
        || step.action() == Action.RESULT;
  }

  int lastSite() {
    return lastSite;
  }

  boolean lastSiteIs(Action action) {
    return lastSite >= 0 && step(lastSite).action() == action;
  }
}
