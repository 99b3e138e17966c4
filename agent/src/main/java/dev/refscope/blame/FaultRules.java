package dev.refscope.blame;

import dev.refscope.blame.Spend.Standing;
import dev.refscope.code.Names;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Blames an over-release or a use after release. Each release and each gift of a count is weighed,
 * since the one that failed is seldom the wrong one.
 */
final class FaultRules {
  /** One ground for suspicion, with the words for it. */
  private record Ground(int weight, Predicate<Spend> applies, String reason, String fix) {}

  private static final int SURE = 40;
  private static final int NOVEL = 50;

  private final Replay replay;
  private final CodeFacts facts;
  private final Healthy healthy;
  private final Set<String> classesOfPreviousLife = new HashSet<>();
  private final List<Place> stack;
  private final boolean isUse;
  private final int death;
  private final boolean comparable;

  private final List<Ground> grounds =
      List.of(
          new Ground(
              100,
              spend -> standing(spend) == Standing.LENT,
              "%s an object that was only lent to it",
              "retain it first, or leave it to the caller"),
          new Ground(
              70,
              this::isStale,
              "%s a recycled object through a reference left from its previous life",
              "clear the reference when it is first released"),
          new Ground(
              60,
              spend ->
                  standing(spend) == Standing.TWICE
                      && !disputes().isDisputed(spend)
                      && (spend.contested || isLast(spend)),
              "%s the object after it had already parted with its count",
              "retain once for each consumer, or part with it only once"),
          new Ground(
              NOVEL,
              this::isNovel,
              "%s the object, a step that no healthy life takes",
              "leave the release to the owner on this path"),
          new Ground(
              45,
              this::goesOnWithIt,
              "%s the object, and then handed it on all the same",
              "release it or hand it on, but not both"),
          new Ground(
              40,
              this::usuallyBorrows,
              "%s an object that it otherwise only borrows",
              "leave the release to the caller"),
          new Ground(
              55,
              this::throwsToACleanUp,
              "%s the object and then threw, so that the failure's own clean-up released it again",
              "leave the release to that clean-up"),
          new Ground(
              45,
              spend -> fieldReuse().followsFrom(spend),
              "%s the object but kept it in its field, where it was found again",
              "clear the field when it is released"),
          new Ground(
              45,
              spend -> fieldReuse().leavesItInACollection(spend),
              "%s the object but left it in its collection, where it was found again",
              "remove it from the collection, or leave the release to whoever takes it out"),
          new Ground(
              38,
              spend -> disputes().isCalleeInDispute(spend) || disputes().isHolderInDispute(spend),
              "%s the object, which its caller goes on to use or release",
              "leave the release to the caller, or have the caller retain"),
          new Ground(
              30,
              spend -> standing(spend) != Standing.EARNED && spend.call != null,
              "%s the object without having a count of its own",
              "retain it first, or do not release it"),
          new Ground(
              25,
              this::isThroughView,
              "%s a view that shares its parent's count",
              "take a retained view, or do not release it"),
          new Ground(
              15,
              spend -> spend.contested && !disputes().isDisputed(spend),
              "%s a count that belonged to another holder",
              "retain it first, or do not release it"),
          new Ground(
              12,
              this::isOnOnePath,
              "%s the object on a path of its own",
              "leave the release to the owner on this path"));

  FaultRules(
      Replay replay, CodeFacts facts, Healthy healthy, List<Step> previousLife, List<Place> stack) {
    this.replay = replay;
    this.facts = facts;
    this.stack = stack;
    this.healthy = healthy;
    List<Step> steps = replay.steps();
    isUse = steps.get(steps.size() - 1).action() == Action.USE_AFTER_RELEASE;
    int dead = steps.indexOf(Steps.of(Action.DEATH));
    death = dead < 0 ? steps.size() : dead;
    comparable =
        steps.stream().filter(Step::hasSite).findFirst().filter(healthy::hasSeen).isPresent();
    previousLife.stream()
        .filter(Step::hasSite)
        .forEach(
            step -> classesOfPreviousLife.add(Names.outermost(step.site().place().className())));
  }

  /** Null if no site released the object or gave it away. */
  @Nullable Verdict verdict() {
    Verdict broken = KeepRules.brokenPromise(replay);
    if (broken != null) {
      return broken;
    }
    Spend best = null;
    int bestWeight = Integer.MIN_VALUE;
    int runnerUp = Integer.MIN_VALUE;
    for (Spend spend : replay.spends()) {
      int weight = spend.call == null ? Integer.MIN_VALUE : weigh(spend);
      if (weight >= bestWeight && spend.call != null) {
        runnerUp = bestWeight;
        best = spend;
        bestWeight = weight;
      } else {
        runnerUp = Math.max(runnerUp, weight);
      }
    }
    Provenance provenance = new Provenance(replay, facts);
    int keptAt = keepToBlame(best, bestWeight);
    if (keptAt >= 0) {
      return Objects.requireNonNullElse(
          provenance.of(keptAt), KeepRules.keptWithoutCount(replay, keptAt));
    }
    // A clean-up is often a step that no healthy life takes, and still in order.
    int doubt = best != null && best.standing == Standing.EARNED && isNovel(best) ? NOVEL : 0;
    boolean inOrder = isUse && bestWeight - doubt < SURE && death < replay.steps().size();
    Verdict user = inOrder ? new UseRules(replay, death, stack).verdict() : null;
    if (user != null || best == null) {
      return user;
    }
    Verdict giver =
        !best.isRelease && (hadNoCount(best) || best.contested) ? provenance.of(best.at) : null;
    return (giver != null ? giver : explain(best))
        .guess(bestWeight < SURE && bestWeight - 10 < runnerUp);
  }

  /** The step that kept the object without a count, if that explains more than any spend; or -1. */
  private int keepToBlame(@Nullable Spend best, int weight) {
    if (best != null && isSecondOfItsMethod(best)) {
      return -1;
    }
    for (Spend spend : replay.spends()) {
      // What comes after a count that was not the spender's only follows from it.
      boolean first = best != null && (spend.at <= best.at || best.standing == Standing.EARNED);
      boolean wrong =
          (spend.contested && spend.call != null && spend.call.peeked)
              || (hadNoCount(spend) && (spend.equals(best) || spend.at > death));
      if (first && wrong && spend.keptAt >= 0 && spend.keptAt < death) {
        return spend.keptAt;
      }
    }
    return isUse && weight < SURE ? KeepRules.lastKeep(replay, death) : -1;
  }

  private boolean hadNoCount(Spend spend) {
    return (standing(spend) == Standing.LENT || standing(spend) == Standing.UNEARNED)
        && !isStale(spend);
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

  private boolean isStale(Spend spend) {
    Call call = spend.call;
    if (call == null
        || spend.standing != Standing.UNEARNED
        || spend.at > death
        || spend.keptAt >= 0
        || call.caller != null) {
      return false;
    }
    boolean remembered =
        !site(spend).source().field().isEmpty()
            || call.method.place().method().startsWith("lambda$");
    return remembered
        && classesOfPreviousLife.contains(Names.outermost(call.method.place().className()));
  }

  private int weigh(Spend spend) {
    int weight = Objects.requireNonNull(spend.call).method.isOwn() ? 2 : 0;
    for (Ground ground : grounds) {
      weight += ground.applies.test(spend) && !wasGivenDead(spend) ? ground.weight : 0;
    }
    // Of equals, the release that ended the life comes before the one that failed.
    return weight + (hasFailed(spend) ? -10 : 0) + (spend.implied ? -5 : 0);
  }

  private Verdict explain(Spend spend) {
    Step step = replay.step(spend.at);
    Ground ground =
        grounds.stream()
            .filter(each -> each.applies.test(spend))
            .max(Comparator.comparingInt(Ground::weight))
            .orElse(null);
    String did = Wording.spends(step, spend.isRelease);
    String reason =
        ground != null
            ? ground.reason.replace("%s", did)
            : did
                + (isUse
                    ? " the object, which was used after that"
                    : " the object, which was released once more after that");
    String usually = "";
    for (int at = spend.at - 1; at >= 0 && usually.isEmpty(); at--) {
      Step other = healthy.spendAfter(replay.step(at));
      usually =
          other == null || other.action() != Action.CALL_RELEASE || other.equals(step)
              ? ""
              : Wording.spent(other) + " at " + other.site().place();
    }
    return Verdict.on(
            step.site().place(),
            spend.at,
            "",
            reason,
            ground != null
                ? ground.fix
                : "retain it for the later user, or release it after the last use")
        .usually(usually)
        .through(isStale(spend) ? Verdict.Through.PREVIOUS_LIFE : Verdict.Through.NOTHING);
  }

  private Disputes disputes() {
    return new Disputes(replay, isUse ? stack : List.of());
  }

  private FieldReuse fieldReuse() {
    return new FieldReuse(replay, facts, isUse);
  }

  private boolean isNovel(Spend spend) {
    // A count that is rightly passed down a chain of calls is weighed where the chain ends.
    boolean passedDown =
        spend.implied
            && spend.standing == Standing.EARNED
            && replay.calls().stream().anyMatch(call -> call.passedAt == spend.at && call.took);
    // Putting a count that one has into a field or collection frees nothing.
    boolean moves = replay.step(spend.at).action() == Action.STORE;
    return comparable
        && !passedDown
        && !moves
        && CodeFacts.copiesOf(replay.step(spend.at)).noneMatch(healthy::hasSeen);
  }

  /** Whether a release freed an object that its own method then kept or returned. */
  private boolean goesOnWithIt(Spend spend) {
    Call call = spend.call;
    return call != null
        && spend.isRelease
        && spend.at + 2 == death
        && IntStream.range(death, replay.steps().size())
            .filter(at -> call.equals(replay.callAt(at)))
            .mapToObj(replay::step)
            .anyMatch(
                step ->
                    step.action() == Action.RETURN
                        || (step.action() == Action.PASS
                            && step.site().target().contract() == Contract.KEEPS));
  }

  private boolean usuallyBorrows(Spend spend) {
    return spend.call != null && healthy.onlyBorrows(spend.call);
  }

  /** A release on a failure path, when a holder that keeps the object sees to every failure. */
  private boolean throwsToACleanUp(Spend spend) {
    Call call = spend.call;
    return call != null
        && spend.isRelease
        && call.leftAt == spend.at + 2
        && replay.step(call.leftAt).action() == Action.THROWN
        && replay.spends().stream()
            .anyMatch(
                later ->
                    later.at > call.leftAt
                        && later.call != null
                        && later.isRelease
                        && !site(later).source().field().isEmpty());
  }

  private boolean isThroughView(Spend spend) {
    return site(spend).source().view()
        && spend.call != null
        && replay.steps().subList(0, spend.at).stream()
            .noneMatch(
                step ->
                    step.action() == Action.CALL_RETAIN
                        && step.site().method().equals(site(spend).method()));
  }

  private boolean isOnOnePath(Spend spend) {
    return replay.step(spend.at).action() == Action.CALL_RELEASE && !site(spend).always();
  }

  /** A spender is not at fault if healthy lives do the same. */
  private Standing standing(Spend spend) {
    return healthy.isRoutine(replay.step(spend.at)) ? Standing.EARNED : spend.standing;
  }

  /** Whether the spender was given the object when it was dead already. */
  private boolean wasGivenDead(Spend spend) {
    Call call = spend.call;
    if (call != null && (call.passedAt > death || (call.peeked && spend.keptAt > death))) {
      return true;
    }
    String field = site(spend).source().field();
    return spend.at > death
        && replay.steps().subList(death, spend.at).stream()
            .anyMatch(
                step ->
                    step.action() == Action.STORE && step.site().target().field().equals(field));
  }

  private boolean isLast(Spend spend) {
    return hasFailed(spend) || isUse;
  }

  /** Weak counts can keep an object from dying, so the last release is the failed one too. */
  private boolean hasFailed(Spend spend) {
    return spend.at > death
        || (!isUse && spend.equals(replay.spends().get(replay.spends().size() - 1)));
  }

  private Site site(Spend spend) {
    return replay.step(spend.at).site();
  }
}
