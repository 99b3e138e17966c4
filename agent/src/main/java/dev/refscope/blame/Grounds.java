package dev.refscope.blame;

import dev.refscope.blame.Spend.Standing;
import dev.refscope.code.Names;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Weighs the releases and gifts of counts in a life that ended in a fault. */
final class Grounds {
  /** One ground for suspicion, with the words for it. */
  private record Ground(int weight, Predicate<Spend> applies, String reason, String fix) {}

  private static final int NOVEL = 50;

  private final Replay replay;
  private final Standings standings;
  private final Healthy healthy;
  private final Set<String> classesOfPreviousLife = new HashSet<>();
  private final Disputes disputes;
  private final FieldReuse fieldReuse;
  private final boolean isUse;
  private final int death;
  private final boolean comparable;

  private final List<Ground> grounds;

  Grounds(
      Replay replay, CodeFacts facts, Healthy healthy, List<Step> previousLife, List<Place> stack) {
    this.replay = replay;
    standings = new Standings(replay, facts, healthy);
    this.healthy = healthy;
    isUse = replay.endsInUse();
    death = replay.death();
    disputes = new Disputes(replay, isUse ? stack : List.of());
    fieldReuse = new FieldReuse(replay, facts);
    comparable =
        replay.steps().stream()
            .filter(Step::hasSite)
            .findFirst()
            .filter(healthy::hasSeen)
            .isPresent();
    previousLife.stream()
        .filter(Step::hasSite)
        .forEach(
            step -> classesOfPreviousLife.add(Names.outermost(step.site().place().className())));
    grounds = Stream.concat(heavyGrounds(), lightGrounds()).toList();
  }

  private Stream<Ground> heavyGrounds() {
    return Stream.of(
        new Ground(
            100,
            standings::followsARefusedRetain,
            "%s the object although its own retain had been refused",
            "release it only if the retain succeeded"),
        new Ground(
            100,
            spend -> standings.of(spend) == Standing.LENT,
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
                standings.of(spend) == Standing.TWICE
                    && !disputes.isDisputed(spend)
                    && (spend.contested || isLast(spend)),
            "%s the object after it had already parted with its count",
            "retain once for each consumer, or part with it only once"),
        new Ground(
            55,
            this::throwsToACleanUp,
            "%s the object and then threw, so that the failure's own clean-up released it again",
            "leave the release to that clean-up"),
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
            45,
            fieldReuse::followsFrom,
            "%s the object but kept it in its field, where it was found again",
            "clear the field when it is released"),
        new Ground(
            45,
            fieldReuse::leavesItInACollection,
            "%s the object but left it in its collection, where it was found again",
            "remove it from the collection, or leave the release to whoever takes it out"));
  }

  private Stream<Ground> lightGrounds() {
    return Stream.of(
        new Ground(
            40,
            this::usuallyBorrows,
            "%s an object that it otherwise only borrows",
            "leave the release to the caller"),
        new Ground(
            40,
            fieldReuse::onlyBorrowsElsewhere,
            "%s the object from a field that is cleared elsewhere without a release",
            "leave the release to the owner"),
        new Ground(
            38,
            spend -> disputes.isCalleeInDispute(spend) || disputes.isHolderInDispute(spend),
            "%s the object, which its caller goes on to use or release",
            "leave the release to the caller, or have the caller retain"),
        new Ground(
            30,
            spend -> standings.of(spend) != Standing.EARNED && spend.call != null,
            "%s the object without having a count of its own",
            "retain it first, or do not release it"),
        new Ground(
            25,
            this::isThroughView,
            "%s a view that shares its parent's count",
            "take a retained view, or do not release it"),
        new Ground(
            15,
            spend -> spend.contested && !disputes.isDisputed(spend),
            "%s a count that belonged to another holder",
            "retain it first, or do not release it"),
        new Ground(
            12,
            this::isOnOnePath,
            "%s the object on a path of its own",
            "leave the release to the owner on this path"));
  }

  boolean hadNoCount(Spend spend) {
    return (standings.of(spend) == Standing.LENT || standings.of(spend) == Standing.UNEARNED)
        && !isStale(spend);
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

  int weigh(Spend spend) {
    int weight = Objects.requireNonNull(spend.call).method.isOwn() ? 2 : 0;
    boolean isVictim = standings.wasGivenDead(spend) || fieldReuse.findsALeftOver(spend);
    for (Ground ground : grounds) {
      weight += !isVictim && ground.applies.test(spend) ? ground.weight : 0;
    }
    // Of equals, the release that ended the life comes before the one that failed.
    return weight + (hasFailed(spend) ? -10 : 0) + (spend.implied ? -5 : 0);
  }

  /** The weight without novelty, if the count was the spender's: a clean-up is often new. */
  int weighAsCleanUp(Spend spend) {
    return weigh(spend) - (spend.standing == Standing.EARNED && isNovel(spend) ? NOVEL : 0);
  }

  Verdict explain(Spend spend) {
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
