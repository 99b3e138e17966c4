package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.ledger.Trail;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import dev.refscope.site.WovenMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goes through a trail's steps, and follows each count from holder to holder. */
final class Replay {
  private final List<Step> steps;
  private final CodeFacts facts;
  private final Counts counts = new Counts();
  private final List<Call> calls = new ArrayList<>();
  private final @Nullable Call[] callAt;

  /** The last step with a site on this thread, or -1. */
  private int lastSite = -1;

  /** Whether that site's counting call has had its effect. */
  private boolean lastSiteUsed;

  private @Nullable Count returned;
  private boolean returning;
  private @Nullable Count lastReleased;

  /** Follows the strong counts, or the weak ones. */
  Replay(List<Step> steps, CodeFacts facts, boolean weak) {
    this.steps = steps;
    this.facts = facts;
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
      lastSite = -1;
    } else if (action == Action.RETAIN || action == Action.RELEASE) {
      lastSiteUsed |= !weak;
    }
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
            lastSiteIs(Action.PASS)
                ? counts.firstOf(Holder.LIBRARY, Holder.HANDLE, Holder.METHOD)
                : counts.firstOf(Holder.HANDLE, Holder.METHOD, Holder.LIBRARY);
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
      count.giveTo(call, lastSite);
      payForKeep(call, count);
    } else if (lastSiteIs(Action.PASS) || lastSiteIs(Action.CAPTURE)) {
      // The callee retained for itself.
      count.firstAt = lastSite;
    }
  }

  /** A retain just after the object was kept without a count is that keeper's count. */
  private void payForKeep(Call call, Count count) {
    List<Counts.Keep> keeps = counts.keeps();
    Counts.Keep keep = keeps.isEmpty() ? null : keeps.get(keeps.size() - 1);
    if (keep != null && keep.call().equals(call) && keep.at() == lastSite - 1) {
      keeps.remove(keeps.size() - 1);
      keepWithCount(count, step(keep.at()), keep.at());
    }
  }

  private void release(int at) {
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
    Site site = step.site();
    Call call = step.action() == Action.ENTER ? enter(step, at) : callOf(site.method());
    callAt[at] = call;
    switch (step.action()) {
      case EXIT, THROWN -> leave(call, at);
      case PASS -> pass(call, step, at);
      case CAPTURE, STORE -> keep(call, step, at);
      case RESULT, NEW -> receive(call, step, at);
      case RETURN -> {
        returned = counts.latest(count -> count.isWith(call));
        if (returned != null) {
          returned.park(Holder.LIBRARY, at);
        }
      }
      case DROP, VISIT -> reachField(call, step, at);
      default -> {}
    }
    returning = step.action() == Action.RETURN || (returning && step.action() == Action.EXIT);
  }

  private Call callOf(WovenMethod method) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      if (calls.get(i).method.equals(method) && calls.get(i).leftAt < 0) {
        return calls.get(i);
      }
    }
    calls.add(new Call(method));
    return calls.get(calls.size() - 1);
  }

  private Call enter(Step step, int at) {
    Target self = step.site().target();
    Call call = new Call(step.site().method());
    calls.add(call);
    call.enteredAt = at;
    call.lent = self.contract() == Contract.LENDS;
    if (lastSiteIs(Action.PASS)
        && step(lastSite).site().target().contract() != Contract.TAKES
        && step(lastSite).site().target().contract() != Contract.KEEPS
        && lastSite == at - 1) {
      call.caller = callAt[lastSite];
      call.passedAt = lastSite;
      counts.all().forEach(count -> count.offered &= count.lastAt != call.passedAt);
    }
    Count count =
        counts.latest(each -> each.holder == Holder.LAMBDA && call.method.is(each.lambda));
    if (count == null
        && (self.contract() == Contract.TAKES
            || (!call.lent && facts.consumes(call.method, self.operand())))) {
      count = countForCallee(call);
    }
    if (count != null) {
      call.took = true;
      count.giveTo(call, at);
    }
    return call;
  }

  private @Nullable Count countForCallee(Call call) {
    Call caller = call.caller;
    if (caller != null) {
      Site site = step(call.passedAt).site();
      // A caller with no count of its own only passes on a loan.
      return counts.rightful(caller, site) != null || caller.lastSpend != null
          ? counts.spend(caller, site, call.passedAt, false, true)
          : null;
    }
    if (counts.keeps().stream().anyMatch(keep -> call.method.is(keep.lambda()))) {
      return null;
    }
    Count count = counts.firstOf(Holder.LIBRARY, Holder.COLLECTION);
    count = count != null ? count : counts.latest(each -> each.offered);
    count = count != null ? count : counts.firstOf(Holder.FIELD);
    return count != null ? count : counts.steal(null);
  }

  private void leave(Call call, int at) {
    call.leftAt = at;
    for (Count count : counts.all()) {
      if (count.holder == Holder.METHOD && call.equals(count.call)) {
        count.holder = Holder.LEAVER;
      }
    }
  }

  private void pass(Call call, Step step, int at) {
    Contract contract = step.site().target().contract();
    if (contract == Contract.KEEPS) {
      keep(call, step, at);
    } else if (contract == Contract.TAKES) {
      Count count = counts.spend(call, step.site(), at, false, false);
      if (count != null) {
        count.call = call;
        count.park(Holder.LIBRARY, at);
      }
    } else {
      Count count = counts.latest(each -> each.isWith(call) && !each.offered);
      count = count != null ? count : counts.latest(each -> each.isWith(call));
      if (count != null && count.holder == Holder.METHOD) {
        count.lastAt = at;
        count.offered = contract == Contract.UNKNOWN;
      }
    }
  }

  private void keep(Call call, Step step, int at) {
    Target target = step.site().target();
    boolean isStore = step.action() == Action.STORE;
    Count count = counts.latest(each -> each.isWith(call));
    if (count == null
        && !step.site().source().field().isEmpty()
        && target.contract() == Contract.KEEPS) {
      count =
          counts.latest(
              each ->
                  each.holder == Holder.FIELD && each.field.equals(step.site().source().field()));
    }
    boolean justRetained =
        count != null
            && count.retained
            && count.takenAt >= 0
            && step(count.takenAt).action() == Action.CALL_RETAIN;
    boolean keeperReleases =
        target.contract() == Contract.KEEPS
            || (isStore
                ? justRetained || facts.releaseOf(target.field()) != null
                : facts.consumes(target));
    if (count != null && keeperReleases) {
      Spend spend = new Spend(at, call, false, true, Spend.Standing.EARNED);
      counts.spends().add(spend);
      call.lastSpend = spend;
      keepWithCount(count, step, at);
      return;
    }
    counts
        .keeps()
        .add(
            new Counts.Keep(
                at,
                call,
                isStore ? target.field() : "",
                step.action() == Action.CAPTURE ? target : Target.NONE));
    Call lender = call.caller;
    count =
        count != null || lender == null || keeperReleases
            ? count
            : counts.latest(each -> each.isWith(lender));
    if (count != null) {
      count.lastAt = count.isWith(call) ? at : count.lastAt;
      count.field = isStore ? target.field() : count.field;
      count.storedAt = isStore ? at : count.storedAt;
    }
  }

  private static void keepWithCount(Count count, Step step, int at) {
    Target target = step.site().target();
    if (step.action() == Action.STORE) {
      count.field = target.field();
      count.storedAt = at;
      count.visitedAt = -1;
    }
    count.lambda = target;
    count.park(
        step.action() == Action.STORE
            ? Holder.FIELD
            : step.action() == Action.CAPTURE ? Holder.LAMBDA : Holder.COLLECTION,
        at);
  }

  private void receive(Call call, Step step, int at) {
    Count count = returning ? returned : received(call, step);
    if (count != null && counts.all().contains(count)) {
      count.giveTo(call, at);
    } else if (step.site().target().contract() == Contract.KEEPS || returning) {
      call.peeked = true;
    }
  }

  private @Nullable Count received(Call call, Step step) {
    Site site = step.site();
    Count fresh =
        counts.latest(
            each ->
                each.holder == Holder.LIBRARY
                    && each.lastAt < 0
                    && each.madeAt > lastSiteOnAnyThread());
    if (step.action() == Action.NEW) {
      // The constructor may have stored the object, but whoever made it has its first count.
      String made = site.target().owner();
      return fresh != null
          ? fresh
          : counts.latest(
              each ->
                  site.wrapper()
                      ? each.holder == Holder.FIELD && each.field.startsWith(made + ".")
                      : !each.retained && isOnlyInConstructors(each.madeAt));
    } else if (site.target().contract() == Contract.TAKES) {
      Count count =
          counts.latest(
              each -> each.holder == Holder.FIELD && each.field.equals(site.source().field()));
      return count != null
          ? count
          : counts.firstOf(Holder.COLLECTION, Holder.FIELD, Holder.LIBRARY);
    } else if (site.target().contract() == Contract.KEEPS) {
      return fresh;
    }
    boolean mayTake =
        !call.isLent()
            && !site.target().name().startsWith("get")
            && !site.target().name().startsWith("peek")
            && counts.latest(each -> each.isWith(call)) == null;
    return fresh != null || !mayTake
        ? fresh
        : counts.latest(
            each ->
                each.offered
                    || (each.holder == Holder.LIBRARY && each.lastAt >= 0)
                    || each.holder == Holder.COLLECTION);
  }

  private int lastSiteOnAnyThread() {
    for (int at = callAt.length - 1, seen = 0; at >= 0; at--) {
      // The newest is the step being replayed.
      if (callAt[at] != null && ++seen == 2) {
        return at;
      }
    }
    return -1;
  }

  /** Whether no method had made or received the object between its birth and now. */
  private boolean isOnlyInConstructors(int from) {
    int last = lastSiteOnAnyThread();
    for (int at = from; at <= last; at++) {
      if (step(at).action() == Action.NEW || step(at).action() == Action.RESULT) {
        return false;
      }
    }
    return true;
  }

  private void reachField(Call call, Step step, int at) {
    String field = step.site().source().field();
    for (Count count : counts.all()) {
      if (field.isEmpty() || !count.field.equals(field)) {
        continue;
      }
      if (step.action() == Action.VISIT) {
        count.visitedAt = at;
      } else if (count.holder == Holder.FIELD
          || count.holder == Holder.LEAVER
          || !count.isWith(call)) {
        count.giveTo(call, at);
        count.holder = Holder.DROPPER;
        return;
      }
    }
  }

  private boolean lastSiteIs(Action action) {
    return lastSite >= 0 && step(lastSite).action() == action;
  }
}
