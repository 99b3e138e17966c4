package dev.refscope.blame;

import dev.refscope.blame.Spend.Standing;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Blames an over-release or a use after release. Each release and each gift of a count is weighed,
 * since the one that failed is seldom the wrong one.
 */
final class FaultRules {
  private static final int SURE = 40;
  private static final int CLEAR_LEAD = 10;

  private final Replay replay;
  private final Grounds grounds;
  private final Standings standings;
  private final Provenance provenance;
  private final UseRules uses;
  private final LoanRules loans;
  private final int death;

  /** Takes the stack of the fault. */
  FaultRules(
      Replay replay, CodeFacts facts, Healthy healthy, List<Step> previousLife, List<Place> stack) {
    this.replay = replay;
    grounds = new Grounds(replay, facts, healthy, previousLife, stack);
    standings = new Standings(replay, facts, healthy);
    provenance = new Provenance(replay, facts, healthy);
    uses = new UseRules(replay, stack);
    loans = new LoanRules(replay, facts, healthy);
    death = replay.death();
  }

  /** Null if no site released the object or gave it away. */
  @Nullable Verdict verdict() {
    Verdict broken = KeepRules.brokenPromise(replay);
    if (broken != null) {
      return broken;
    }
    List<Spend> ranked = ranked();
    if (ranked.size() > 1 && loans.wasRobbed(ranked.get(0))) {
      Verdict reader = loans.handedOutOfItsHolder(ranked.get(0));
      if (reader != null) {
        return reader;
      }
      ranked = ranked.get(0).at > death ? ranked.subList(1, ranked.size()) : ranked;
    }
    Spend best = ranked.isEmpty() ? null : ranked.get(0);
    int bestWeight = best == null ? Integer.MIN_VALUE : grounds.weigh(best);
    int runnerUp = ranked.size() < 2 ? Integer.MIN_VALUE : grounds.weigh(ranked.get(1));
    int keptAt = keepToBlame(best, bestWeight);
    if (keptAt >= 0) {
      return Objects.requireNonNullElse(
          provenance.of(keptAt), KeepRules.keptWithoutCount(replay, keptAt));
    }
    Verdict lender =
        best != null && bestWeight < SURE && standings.isUsual(best) ? loans.lastDeparture() : null;
    if (lender != null) {
      return lender;
    }
    boolean inOrder = best == null || grounds.weighAsCleanUp(best) < SURE;
    Verdict user = inOrder ? uses.verdict() : null;
    if (user != null || best == null) {
      return user;
    }
    boolean unfunded =
        best.isRelease
            ? best.standing == Standing.UNEARNED
                && standings.isMeant(best)
                && !isAnyCallerOwner(best)
            : best.standing != Standing.TWICE && (grounds.hadNoCount(best) || best.contested);
    Verdict giver = unfunded ? provenance.of(best.at) : null;
    return (giver != null ? giver : grounds.explain(best))
        .guess(bestWeight < SURE && bestWeight - CLEAR_LEAD < runnerUp);
  }

  /** The spends at sites, the heaviest first, and of equals the latest. */
  private List<Spend> ranked() {
    Map<Spend, Integer> weights =
        replay.spends().stream()
            .filter(spend -> spend.call != null)
            .collect(Collectors.toMap(spend -> spend, grounds::weigh));
    List<Spend> ranked = new ArrayList<>(replay.spends());
    ranked.retainAll(weights.keySet());
    ranked.sort(Comparator.comparing(spend -> weights.getOrDefault(spend, 0)));
    Collections.reverse(ranked);
    return ranked;
  }

  /** A caller with a count of its own may have meant only to lend it. */
  private static boolean isAnyCallerOwner(Spend release) {
    Call call = release.call == null ? null : release.call.caller;
    while (call != null && !call.took && call.gotAt < 0) {
      call = call.caller;
    }
    return call != null;
  }

  /** The step that kept the object without a count, if that explains more than any spend; or -1. */
  private int keepToBlame(@Nullable Spend best, int weight) {
    if (best != null && isSecondOfItsMethod(best)) {
      return -1;
    }
    for (Spend spend : replay.spends()) {
      // What comes after a count that was not the spender's only follows from it.
      boolean first = best != null && (spend.at <= best.at || best.standing == Standing.EARNED);
      if (first && spend.keptAt >= 0 && spend.keptAt < death && tookAnothersCount(spend, best)) {
        return spend.keptAt;
      }
    }
    int loan =
        weight < SURE || (best != null && best.keptAt > death)
            ? KeepRules.lastKeepOfALoan(replay, death)
            : -1;
    if (loan >= 0 && replay.spends().stream().anyMatch(spend -> spend.keptAt > death)) {
      return loan;
    }
    return replay.endsInUse() && weight < SURE ? KeepRules.lastKeep(replay, death) : -1;
  }

  private boolean tookAnothersCount(Spend spend, @Nullable Spend best) {
    return (spend.contested && spend.call != null && spend.call.peeked)
        || (grounds.hadNoCount(spend) && (spend.equals(best) || spend.at > death));
  }

  /** Whether the spender's own run led to the release that freed the object, as a close() may. */
  private boolean isSecondOfItsMethod(Spend spend) {
    Call call = spend.call;
    return spend.isRelease
        && spend.at > death
        && call != null
        && call.enteredAt < 0
        && IntStream.range(0, death)
            .anyMatch(
                at -> replay.step(at).action() == Action.VISIT && call.equals(replay.callAt(at)));
  }
}
