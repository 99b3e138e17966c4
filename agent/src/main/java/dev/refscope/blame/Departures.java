package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.code.Endings;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import java.util.List;

/** The steps of a replay by which a method, or a field, parts with the object. */
final class Departures {
  private final Replay replay;
  private final Counts counts;
  private final CodeFacts facts;

  Departures(Replay replay, Counts counts, CodeFacts facts) {
    this.replay = replay;
    this.counts = counts;
    this.facts = facts;
  }

  void leave(Call call, int at) {
    call.leftAt = at;
    for (Count count : counts.all()) {
      if (count.holder == Holder.METHOD && call.equals(count.call)) {
        count.holder = Holder.LEAVER;
      }
    }
  }

  void pass(Call call, Step step, int at) {
    Contract contract = step.site().target().contract();
    if (contract == Contract.KEEPS) {
      keep(call, step, at);
    } else if (submitsReleasingTask(step.site())) {
      Count count = counts.spend(call, step.site(), at, false, true);
      if (count != null) {
        count.leaveField();
        count.lambda = runOf(step.site());
        count.park(Holder.LAMBDA, at);
      }
    } else if (contract == Contract.TAKES) {
      Count count = counts.spend(call, step.site(), at, false, false);
      if (count != null) {
        count.call = call;
        count.leaveField();
        count.park(Holder.LIBRARY, at);
      }
    } else {
      Count count = counts.own(call, step.site());
      boolean fromItsField = count != null && count.isIn(step.site().source().field());
      if (count != null && count.holder == Holder.METHOD && !fromItsField) {
        count.lastAt = at;
        count.offered = contract == Contract.UNKNOWN;
      }
    }
  }

  /** A wrapper whose {@code run()} releases is a callback, as a lambda is. */
  private boolean submitsReleasingTask(Site site) {
    return site.wrapper()
        && site.target().descriptor().startsWith("(Ljava/lang/Runnable;")
        && facts.consumes(runOf(site));
  }

  private static Target runOf(Site task) {
    return new Target(task.valueType(), "run", "()V", 0, Contract.UNKNOWN);
  }

  void keep(Call call, Step step, int at) {
    Target target = step.site().target();
    boolean isStore = step.action() == Action.STORE;
    Count count = counts.own(call, step.site());
    if (count == null
        && !step.site().source().field().isEmpty()
        && target.contract() == Contract.KEEPS
        && (call.lastSpend == null || !call.lastSpend.variable.overlaps(step.site().source()))
        && (isStore || CodeFacts.takesOutOf(call.method, step.site().source().field()))) {
      count =
          counts.latest(
              each ->
                  each.holder == Holder.FIELD && each.field.equals(step.site().source().field()));
    }
    // A wrapper is the object by another name. Its count stays with whoever has the wrapper.
    boolean isAlias = isStore && target.contract() == Contract.LENDS;
    boolean justRetained =
        count != null
            && count.retained
            && count.takenAt >= 0
            && replay.step(count.takenAt).action() == Action.CALL_RETAIN;
    boolean keeperReleases =
        target.contract() == Contract.KEEPS
            || (isStore
                ? justRetained || (!isAlias && facts.releaseOf(target.field()) != null)
                : facts.consumes(target));
    if (count != null && keeperReleases) {
      Spend spend = new Spend(at, call, false, true, Spend.Standing.EARNED);
      counts.spends().add(spend);
      spend.variable = step.site().source();
      call.lastSpend = spend;
      keepWithCount(count, step, at);
      return;
    }
    // A list that a method makes of its fields is a loan, as a getter's result is.
    boolean isListed =
        step.action() == Action.PASS
            && !step.site().source().field().isEmpty()
            && call.method.descriptor().contains(")Ljava/util/");
    if (!isAlias && !isListed) {
      counts
          .keeps()
          .add(
              new Counts.Keep(
                  at,
                  call,
                  isStore ? target.field() : "",
                  step.action() == Action.CAPTURE ? target : Target.NONE));
    }
    for (Call up = call.caller; count == null && up != null && !keeperReleases; up = up.caller) {
      Call lender = up;
      count = counts.latest(each -> each.isWith(lender));
    }
    if (count != null && !isLentFromItsField(count, call)) {
      count.lastAt = count.isWith(call) ? at : count.lastAt;
      count.field = isStore ? target.field() : count.field;
      count.storedAt = isStore ? at : count.storedAt;
    }
  }

  /** Whether a holder only shows its field's object to a helper, which keeps it too. */
  private boolean isLentFromItsField(Count count, Call call) {
    return call.caller != null
        && (count.isIn(replay.site(call.passedAt).source().field())
            || isLentFromItsField(count, call.caller));
  }

  private static void keepWithCount(Count count, Step step, int at) {
    Target target = step.site().target();
    if (step.action() == Action.STORE) {
      count.field = target.field();
      count.storedAt = at;
    } else if (!step.site().source().field().isEmpty() && count.holder == Holder.FIELD) {
      count.leaveField();
    }
    count.visitedAt = -1;
    count.lambda = target;
    count.park(
        step.action() == Action.STORE
            ? Holder.FIELD
            : step.action() == Action.CAPTURE ? Holder.LAMBDA : Holder.COLLECTION,
        at);
  }

  /** A retain just after the object was kept without a count is that keeper's count. */
  void payForKeep(Call call, Count count) {
    List<Counts.Keep> keeps = counts.keeps();
    Counts.Keep keep = keeps.isEmpty() ? null : keeps.get(keeps.size() - 1);
    if (keep != null && keep.call().equals(call) && keep.at() == replay.lastSite() - 1) {
      keeps.remove(keeps.size() - 1);
      keepWithCount(count, replay.step(keep.at()), keep.at());
    }
  }

  /** The count that the call has just given to a queue or future is its own again. */
  void decline(Call call, Step step, int at) {
    Spend gift = call.lastSpend;
    Count count = gift == null ? null : counts.latest(each -> each.lastAt == gift.at);
    if (gift != null && count != null) {
      counts.spends().remove(gift);
      call.lastSpend = gift.earlier;
      count.leaveField();
      count.giveTo(call, at, step.site());
    }
  }

  /** A method that releases a field's object has done its part, whatever counts are left. */
  void releaseField(Step step) {
    counts.all().stream()
        .filter(count -> count.isIn(step.site().source().field()))
        .forEach(count -> count.visitedAt = -1);
  }

  /** Whether the call that stored the count put the object in this field too, as an index does. */
  private boolean isAlsoIn(Count count, String field) {
    return count.holder == Holder.FIELD
        && counts.keeps().stream()
            .anyMatch(keep -> keep.field().equals(field) && keep.call().equals(count.call));
  }

  /** A visit right after that of a closer is the closer's own callee. */
  private boolean isInsideACloser(Count count, int at) {
    return count.visitedAt == at - 1
        && Endings.isCloser(replay.site(at - 1).place().method())
        && !Endings.isCloser(replay.site(at).place().method());
  }

  void reachField(Call call, Step step, int at) {
    String field = step.site().source().field();
    if (step.action() == Action.VISIT) {
      counts.all().stream()
          .filter(count -> count.field.equals(field) || isAlsoIn(count, field))
          .filter(count -> !isInsideACloser(count, at))
          .forEach(count -> count.visitedAt = at);
      return;
    }
    boolean fromCollection = !step.site().target().descriptor().isEmpty();
    Spend last = call.lastSpend;
    if (fromCollection
        && last != null
        && last.isRelease
        && !field.isEmpty()
        && last.variable.field().equals(field)) {
      // Any count that is left there is that of another holder of the same class.
      return;
    }
    Count count =
        counts.latest(each -> !field.isEmpty() && each.field.equals(field) && !each.isWith(call));
    if (count == null && fromCollection && field.isEmpty()) {
      count = counts.firstOf(Holder.COLLECTION, Holder.FIELD);
    }
    if (count != null) {
      count.giveTo(call, at, step.site());
      count.holder = Holder.DROPPER;
    }
  }
}
