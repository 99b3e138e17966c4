package dev.refscope.blame;

import dev.refscope.ledger.Evidence.Tally;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import dev.refscope.site.WovenMethod;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Blames a life that outgrew its trail, by what each method took and gave back over all of it. */
final class Balance {
  /** Where one place has left so many counts, a single one elsewhere is just the owner's. */
  static final int MANY = 4;

  /** One method's counts. */
  private static final class Account {
    final WovenMethod method;
    final Set<Step> releases = new HashSet<>();
    long taken;
    long given;
    long unpaired;
    @Nullable Step taking;
    @Nullable Step giving;

    Account(WovenMethod method) {
      this.method = method;
    }

    /** An odd step among few weighs more than one among many, which a race may explain. */
    double share() {
      return (double) unpaired / Math.max(taken, given);
    }
  }

  private final CodeFacts facts;
  private final Map<Step, Long> handedOn = new LinkedHashMap<>();
  private final Map<String, Long> cameOut = new HashMap<>();
  private final Map<WovenMethod, Account> accounts = new LinkedHashMap<>();

  Balance(List<Step> trail, List<Tally> tallies, CodeFacts facts) {
    this.facts = facts;
    for (int at = 1; at < trail.size(); at++) {
      add(trail.get(at - 1), trail.get(at), 1);
    }
    for (Tally tally : tallies) {
      // A sheet starts without the step before it, which is the trail's last if the thread is the
      // same.
      add(
          tally.before().action() == Action.THREAD && tally.equals(tallies.get(0))
              ? trail.get(trail.size() - 1)
              : tally.before(),
          tally.step(),
          tally.times());
    }
    accounts.values().forEach(account -> account.unpaired = account.taken - account.given);
    pair((one, other) -> one.method.place().className().equals(other.method.place().className()));
    pair((one, other) -> one.unpaired == -other.unpaired);
  }

  /** The method that took more than it gave back, or null. Takes the count that is left. */
  @Nullable Verdict leak(int count) {
    long least = count > MANY ? 2 : 1;
    Account worst =
        accounts.values().stream()
            .filter(each -> each.unpaired >= least)
            .max(Comparator.comparingDouble(Account::share))
            .orElse(null);
    if (worst == null || worst.taking == null) {
      return lostInTransit();
    }
    String detail =
        worst.taking.action() == Action.ENTER ? "" : worst.taking.site().target().name();
    return Verdict.on(
            worst.taking.site().place(),
            -1,
            detail,
            "took " + worst.taken + " counts here, and released or handed on " + worst.given,
            "release it on every path")
        .usually(
            worst.giving == null
                ? ""
                : Wording.spent(worst.giving) + " at " + worst.giving.site().place())
        .guess(accounts.values().stream().filter(each -> each.unpaired >= least).count() > 1);
  }

  /** Every method balances, so the count went to a callback or a store and never came out. */
  private @Nullable Verdict lostInTransit() {
    Step worst = null;
    double worstShare = 0;
    for (Map.Entry<Step, Long> each : handedOn.entrySet()) {
      String way = way(each.getKey());
      long entered =
          handedOn.entrySet().stream()
              .filter(other -> way(other.getKey()).equals(way))
              .mapToLong(Map.Entry::getValue)
              .sum();
      double share = (double) (entered - cameOut.getOrDefault(way, 0L)) / each.getValue();
      if (share > worstShare) {
        worst = each.getKey();
        worstShare = share;
      }
    }
    return worst == null
        ? null
        : Verdict.on(
                worst.site().place(),
                -1,
                worst.site().target().name(),
                "handed counts to "
                    + (worst.action() == Action.CAPTURE
                        ? "a callback"
                        : worst.site().target().label())
                    + ", and not all of them were released",
                "release it also when that fails or is cancelled")
            .guess(true);
  }

  /** Names where a hand-off leads: a lambda, a field, or else code without sites. */
  private static String way(Step handOff) {
    Target target = handOff.site().target();
    return handOff.action() == Action.STORE
        ? target.field()
        : target.name().startsWith("lambda$") ? target.name() : "";
  }

  /** The method that gave up more than it took, or null. Takes the stack of the fault. */
  @Nullable Verdict overRelease(List<Place> stack) {
    Step second = secondRelease(stack);
    if (second != null) {
      return Verdict.on(
          second.site().place(),
          -1,
          "",
          "released the object after it had already parted with its count",
          "part with it only once");
    }
    // To return an object without a count is only to pass it on.
    Account worst =
        accounts.values().stream()
            .filter(
                each ->
                    each.unpaired < 0
                        && each.giving != null
                        && each.giving.action() != Action.RETURN)
            .min(Comparator.comparingDouble(Account::share))
            .orElse(null);
    if (worst == null || worst.giving == null) {
      return null;
    }
    return Verdict.on(
            worst.giving.site().place(),
            -1,
            "",
            "released or handed on " + worst.given + " counts, and took " + worst.taken,
            "release only what was retained")
        .guess(accounts.values().stream().filter(each -> each.unpaired < 0).count() > 1);
  }

  /** The release that failed, if its method took no count and had released the same variable. */
  private @Nullable Step secondRelease(List<Place> stack) {
    for (Account account : accounts.values()) {
      Step last = account.giving;
      if (last != null
          && account.taken == 0
          && account.given == 2
          && stack.contains(last.site().place())
          && account.releases.stream()
              .anyMatch(
                  first ->
                      !first.equals(last)
                          && first.site().source().overlaps(last.site().source()))) {
        return last;
      }
    }
    return null;
  }

  private void add(Step before, Step step, long times) {
    boolean made = before.action() == Action.BORN || before.action() == Action.RETAIN;
    Contract contract = step.hasSite() ? step.site().target().contract() : Contract.UNKNOWN;
    switch (step.action()) {
      case CALL_RETAIN -> take(step, times);
      case RELEASE -> {
        if (before.action() == Action.CALL_RELEASE
            || (before.action() == Action.PASS
                && before.site().target().contract() == Contract.UNKNOWN)) {
          give(before, times * step.amount(), true);
          cameOut.merge(
              before.site().source().field(),
              before.site().source().field().isEmpty() ? 0 : times,
              Long::sum);
        } else {
          cameOut.merge("", times * step.amount(), Long::sum);
        }
      }
      case RETAIN ->
          take(before, before.action() == Action.CALL_RETAIN ? times * (step.amount() - 1) : 0);
      case NEW -> take(step, made ? times : 0);
      case RESULT ->
          take(
              step,
              made || contract == Contract.TAKES || facts.gives(step.site().target()) ? times : 0);
      case ENTER -> {
        if (contract == Contract.TAKES
            || (contract != Contract.LENDS
                && facts.consumes(step.site().method(), step.site().target().operand()))) {
          take(step, times);
          give(
              before,
              before.action() == Action.PASS
                      && before.site().target().contract() == Contract.UNKNOWN
                  ? times
                  : 0,
              false);
        }
      }
      case PASS ->
          give(
              step,
              contract == Contract.TAKES || contract == Contract.KEEPS ? times : 0,
              contract == Contract.TAKES);
      case CAPTURE -> give(step, facts.consumes(step.site().target()) ? times : 0, false);
      case DECLINED -> take(step, times);
      case RETURN -> give(step, facts.gives(step.site().method()) ? times : 0, false);
      case STORE -> {
        if (contract == Contract.KEEPS) {
          give(step, times, false);
        }
      }
      default -> {}
    }
  }

  private void take(Step step, long times) {
    if (times > 0) {
      Account account = accounts.computeIfAbsent(step.site().method(), Account::new);
      account.taken += times;
      account.taking = step;
      String method = step.site().method().place().method();
      if (step.action() == Action.ENTER || step.site().target().contract() == Contract.TAKES) {
        cameOut.merge(
            step.action() != Action.ENTER
                ? step.site().source().field()
                : method.startsWith("lambda$") ? method : "",
            times,
            Long::sum);
      }
    }
  }

  private void give(Step step, long times, boolean surely) {
    if (times > 0) {
      Account account = accounts.computeIfAbsent(step.site().method(), Account::new);
      account.given += times;
      if (step.action() == Action.CALL_RELEASE) {
        account.releases.add(step);
      }
      if (step.action() == Action.CAPTURE
          || step.action() == Action.STORE
          || step.site().target().contract() != Contract.UNKNOWN) {
        handedOn.merge(step, times, Long::sum);
      }
      account.giving = surely || account.giving == null ? step : account.giving;
    }
  }

  /** Settles one method's surplus against another's shortfall, as with open and close. */
  private void pair(BiPredicate<Account, Account> belongTogether) {
    for (Account taker : accounts.values()) {
      for (Account giver : accounts.values()) {
        boolean oneSided = taker.given == 0 && giver.taken == 0;
        if (taker.unpaired > 0
            && giver.unpaired < 0
            && oneSided
            && belongTogether.test(taker, giver)) {
          long settled = Math.min(taker.unpaired, -giver.unpaired);
          taker.unpaired -= settled;
          giver.unpaired += settled;
        }
      }
    }
  }
}
