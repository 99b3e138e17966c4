package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps of a replay by which a method gets the object, and perhaps a count with it. */
final class Arrivals {
  private final Replay replay;
  private final Counts counts;
  private final CodeFacts facts;
  private @Nullable Count returned;
  private boolean returning;

  /** The step with a site before the one being replayed, on any thread, or -1. */
  private int previousSite = -1;

  /** The same without exits. */
  private int previousUse = -1;

  Arrivals(Replay replay, Counts counts, CodeFacts facts) {
    this.replay = replay;
    this.counts = counts;
    this.facts = facts;
  }

  Call enter(Step step, int at) {
    Target self = step.site().target();
    Call call = new Call(step.site().method());
    call.enteredAt = at;
    call.cameAfter = previousUse;
    call.input = self.operand();
    if (replay.lastSiteIs(Action.PASS)
        && replay.step(replay.lastSite()).site().target().contract() != Contract.TAKES
        && replay.step(replay.lastSite()).site().target().contract() != Contract.KEEPS
        && replay.lastSite() == at - 1) {
      call.caller = replay.callAt(replay.lastSite());
      call.passedAt = replay.lastSite();
      counts.all().forEach(count -> count.offered &= count.lastAt != call.passedAt);
    } else if (replay.lastSiteIs(Action.CALL_RELEASE) && replay.lastSite() == at - 1) {
      // The helper of a release that has no sites of its own.
      call.passedAt = replay.outermostRelease();
      call.caller = replay.callAt(call.passedAt);
    }
    call.lent = self.contract() == Contract.LENDS && hasLender(call, step.site());
    call.peeked = CodeFacts.isRemovalTest(call.method);
    Count count =
        counts.latest(each -> each.holder == Holder.LAMBDA && call.method.is(each.lambda));
    if (count == null
        && !call.peeked
        && (self.contract() == Contract.TAKES
            || (!call.lent && facts.consumes(call.method, self.operand())))) {
      count = countForCallee(call);
    }
    take(call, count);
    return call;
  }

  /**
   * A framework cannot release a plain wrapper after the call, and a subclass may have replaced the
   * code that would release a message.
   */
  private boolean hasLender(Call call, Site entry) {
    Call caller = call.caller;
    return !entry.wrapper()
        && (caller == null
            || !caller.took
            || replay.site(call.passedAt).source().inputs() == 0
            || facts.releaseBeside(replay.step(call.passedAt)) != null);
  }

  /** A message with several views of the object brings a count for each, if there are as many. */
  void takeAnother(Call call) {
    if (!call.took || call.enteredAt < 0) {
      return;
    }
    Call caller = call.caller;
    Count count =
        caller != null
            ? counts.own(caller, replay.site(call.passedAt))
            : counts.latest(
                each ->
                    each.holder == Holder.LAMBDA
                        ? call.method.is(each.lambda)
                        : each.holder == Holder.COLLECTION
                            && replay.step(each.lastAt).equals(replay.step(each.lastAt + 1)));
    take(call, count);
  }

  private void take(Call call, @Nullable Count count) {
    if (count != null) {
      call.took = true;
      call.givenAt = count.holder == Holder.LAMBDA ? count.lastAt : call.passedAt;
      count.giveTo(call, call.enteredAt, replay.step(call.enteredAt).site());
    }
  }

  private @Nullable Count countForCallee(Call call) {
    Call caller = call.caller;
    if (caller != null) {
      Site site = replay.step(call.passedAt).site();
      if (caller.enteredAt >= 0
          && !caller.took
          && !caller.isLent()
          && caller.lastSpend == null
          && counts.rightful(caller, site) == null
          && site.source().inputs() != 0) {
        // It gives the count away, so it had taken that from its own caller after all.
        take(caller, countForCallee(caller));
      }
      // A caller with no count of its own only passes on a loan.
      return counts.rightful(caller, site) != null || caller.lastSpend != null
          ? counts.spend(caller, site, call.passedAt, false, true)
          : null;
    }
    // A keep without a count beside a hand-off with one is only an index.
    boolean underWay =
        counts.latest(
                each ->
                    each.holder == Holder.LIBRARY
                        && each.lastAt >= 0
                        && each.lastAt < call.cameAfter
                        && Objects.equals(replay.callAt(call.cameAfter), each.call))
            != null;
    if (counts.keeps().stream()
        .anyMatch(keep -> underWay ? call.method.is(keep.lambda()) : keep.leadsTo(call))) {
      return null;
    }
    boolean isHandler = replay.site(call.enteredAt).target().contract() == Contract.TAKES;
    // A pool may release through a callback of the program's own.
    Count count = isHandler ? null : counts.firstOf(Holder.POOL);
    count = count != null ? count : counts.firstOf(Holder.LIBRARY, Holder.COLLECTION);
    count = count != null ? count : counts.latest(each -> each.offered);
    count = count != null ? count : counts.firstOf(Holder.FIELD);
    return count != null ? count : counts.steal(null);
  }

  void receive(Call call, Step step, int at) {
    if (step.action() == Action.RESULT && step.site().target().descriptor().endsWith("V")) {
      // The receiver was filled, perhaps by application code of its own.
      counts.all().stream()
          .filter(count -> isOnlyInside(count.madeAt, call))
          .forEach(count -> count.giveTo(call, at, step.site()));
      return;
    }
    // A new wrapper around an object that the method has had brings it nothing new.
    boolean rewraps =
        step.action() == Action.NEW && step.site().wrapper() && call.lastSpend != null;
    call.gotAt = rewraps ? call.gotAt : at;
    Count count = returning ? returned : received(call, step);
    if (count != null && counts.all().contains(count)) {
      count.giveTo(call, at, step.site());
      if (!step.computingField().isEmpty()) {
        count.field = step.computingField();
        count.storedAt = at;
        count.park(Holder.FIELD, at);
        call.peeked = true;
      }
    } else if (step.site().target().contract() == Contract.KEEPS
        || (returning && !isUnwrapping())) {
      call.peeked = true;
    }
  }

  /** Whether a message has just returned what it stands for, and so nothing new. */
  private boolean isUnwrapping() {
    String field = replay.site(previousSite).source().field();
    return replay.steps().subList(0, previousSite).stream()
        .anyMatch(
            step ->
                step.action() == Action.STORE
                    && step.site().target().contract() == Contract.LENDS
                    && step.site().target().field().equals(field));
  }

  private @Nullable Count received(Call call, Step step) {
    Site site = step.site();
    Count fresh =
        counts.latest(
            each ->
                each.holder == Holder.LIBRARY
                    && each.lastAt < 0
                    && (each.madeAt > previousSite
                        || (!each.retained
                            && step.action() == Action.RESULT
                            && isOnlyBorrowedSince(each.madeAt))));
    if (step.action() == Action.NEW) {
      // The constructor may have stored the object, but whoever made it has its first count.
      String made = site.target().owner();
      fresh = fresh != null ? fresh : counts.latest(this::isWithItsMakingConstructor);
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

  /** A message may allocate its own content, or take it over. */
  private boolean isWithItsMakingConstructor(Count count) {
    return count.isWithMethod()
        && count.call != null
        && count.call.method.isConstructor()
        && !count.retained
        && (count.storedAt < 0
            ? !count.call.took
            : replay.site(count.storedAt).target().contract() == Contract.LENDS);
  }

  /**
   * Whether all methods that have had the object since this step were called with it, and are done.
   */
  private boolean isOnlyBorrowedSince(int from) {
    return IntStream.rangeClosed(from, previousSite)
        .mapToObj(replay::callAt)
        .filter(Objects::nonNull)
        .allMatch(call -> call.enteredAt >= 0 && call.leftAt >= 0);
  }

  /** Whether the call has taken no step with the object since this one. */
  private boolean isOnlyInside(int from, Call call) {
    return IntStream.rangeClosed(from, previousSite)
        .noneMatch(at -> call.equals(replay.callAt(at)));
  }

  /** Whether no method had made or received the object between its birth and now. */
  private boolean isOnlyInConstructors(int from) {
    int last = previousSite;
    for (int at = from; at <= last; at++) {
      if (replay.step(at).action() == Action.NEW || replay.step(at).action() == Action.RESULT) {
        return false;
      }
    }
    return true;
  }

  void giveBack(Call call, Site site, int at) {
    returned = counts.own(call, site);
    returned = returned != null ? returned : inHolderMadeBy(call, site);
    if (returned != null) {
      call.gaveAway = true;
      returned.park(Holder.LIBRARY, at);
    }
  }

  /** A count that went into a field of the new holder which the call returns. */
  private @Nullable Count inHolderMadeBy(Call call, Site site) {
    boolean isNew = site.source().inputs() == 0 && site.source().field().isEmpty();
    return counts.latest(
        each ->
            isNew
                && each.holder == Holder.FIELD
                && call.enteredAt >= 0
                && each.madeAt > call.enteredAt
                && !call.equals(replay.callAt(each.storedAt))
                && !replay.site(each.storedAt).valueType().equals(site.valueType()));
  }

  /** Comes after each step with a site. */
  void passed(Step step, int at) {
    returning = step.action() == Action.RETURN || (returning && step.action() == Action.EXIT);
    previousSite = at;
    previousUse = step.action().leavesMethod() ? previousUse : at;
  }
}
