package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Tells where a caller and its callee disagree on which of them has the count. */
final class Disputes {
  private final Replay replay;
  private final List<Place> users;

  /** Takes the stack of a use after release; none for an over-release. */
  Disputes(Replay replay, List<Place> users) {
    this.replay = replay;
    this.users = users;
  }

  /** Whether the count went to a callee that may just have borrowed it. */
  boolean isDisputed(Spend spend) {
    Spend gift = spend.earlier;
    Call callee =
        gift == null || !gift.implied
            ? null
            : replay.calls().stream()
                .filter(call -> call.givenAt == gift.at)
                .findFirst()
                .orElse(null);
    if (callee == null) {
      return false;
    }
    // A callee that keeps the object, or always releases it, means to have the count.
    Spend its = callee.lastSpend;
    if (its != null
        && !its.isRelease
        && !spend.isRelease
        && replay.site(callee.givenAt).wrapper()) {
      return false;
    }
    return its == null
        || (its.isRelease && !CodeFacts.isUnconditional(replay.step(its.at)))
        || (callee.caller != null
            && !spend.implied
            && (isHelperOf(callee, spend) || !its.isRelease));
  }

  /** Whether the spend gives away a field's count, which the field's claim on was disputed. */
  boolean isHolderInDispute(Spend spend) {
    String field = replay.site(spend.at).source().field();
    return !spend.isRelease
        && replay.spends().stream()
            .anyMatch(
                store ->
                    replay.step(store.at).action() == Action.STORE
                        && replay.site(store.at).target().field().equals(field)
                        && isCalleeInDispute(store));
  }

  boolean isCalleeInDispute(Spend spend) {
    if (spend.implied && replay.calls().stream().anyMatch(call -> call.givenAt == spend.at)) {
      return false;
    }
    Set<Call> seen = new HashSet<>();
    for (Call callee = spend.call;
        // A method can be given the count by a callback that it made itself.
        callee != null && callee.givenAt >= 0 && seen.add(callee);
        callee = replay.callAt(callee.givenAt)) {
      Call giver = Objects.requireNonNull(replay.callAt(callee.givenAt));
      Spend last = giver.lastSpend;
      if (last != null
          && (last.at > spend.at
              ? isDisputed(last)
              : spend.isRelease && callee.caller != null && giver.leftAt < 0 && isAUser(giver))) {
        return true;
      }
    }
    return false;
  }

  /** A class's own helper is there for its caller, which shows that it means to keep the count. */
  private static boolean isHelperOf(Call callee, Spend spend) {
    return spend.call != null
        && callee.method.place().className().equals(spend.call.method.place().className());
  }

  private boolean isAUser(Call call) {
    return users.stream().anyMatch(call.method.place()::isInSameMethodAs);
  }
}
