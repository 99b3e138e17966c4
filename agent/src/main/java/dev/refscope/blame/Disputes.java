package dev.refscope.blame;

import java.util.Objects;

/** Tells where a caller and its callee disagree on which of them has the count. */
final class Disputes {
  private final Replay replay;
  private final boolean isUse;

  /** Takes whether the fault is a use after release. */
  Disputes(Replay replay, boolean isUse) {
    this.replay = replay;
    this.isUse = isUse;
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
    return its == null
        || (its.isRelease && !replay.site(its.at).always())
        || (spend.isRelease && callee.caller != null);
  }

  boolean isCalleeInDispute(Spend spend) {
    if (spend.implied && replay.calls().stream().anyMatch(call -> call.givenAt == spend.at)) {
      return false;
    }
    for (Call callee = spend.call;
        callee != null && callee.givenAt >= 0;
        callee = replay.callAt(callee.givenAt)) {
      Call giver = Objects.requireNonNull(replay.callAt(callee.givenAt));
      Spend last = giver.lastSpend;
      if (last != null
          && (last.at > spend.at
              ? isDisputed(last)
              : isUse && callee.caller != null && giver.leftAt < 0)) {
        return true;
      }
    }
    return false;
  }
}
