package dev.refscope.blame;

import dev.refscope.code.ClassFiles;
import dev.refscope.finding.Moment;
import dev.refscope.ledger.Evidence;
import dev.refscope.ledger.Trail;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names the line to fix for a life. Only the scanner uses it, one call at a time. */
public final class Judge {
  private final CodeFacts facts = new CodeFacts();
  private final Authors authors;
  private @Nullable Healthy healthy;

  public Judge(Authors authors) {
    this.authors = authors;
  }

  /** Takes in the code and the healthy lives that are new since the last scan. */
  public void refresh() {
    facts.refresh();
    healthy = null;
  }

  /**
   * The verdict on a leaked object.
   *
   * @param compare whether to use the healthy lives; without them a verdict never changes
   */
  public Verdict leak(Evidence evidence, boolean compare) {
    Trail birth = evidence.trail().birthSite();
    if (evidence.shape().isHandle() && birth != null) {
      return handle(evidence.trail(), birth);
    }
    if (!evidence.unreleased().isEmpty()) {
      Step site = evidence.unreleased().get(0);
      return Verdict.on(
          site.site().place(),
          Replay.stepsOf(evidence.trail()).lastIndexOf(site),
          site.site().target().name(),
          "retained the object for a holder that never released it",
          "release it with the same holder");
    }
    List<Step> steps = Replay.stepsOf(evidence.trail());
    Verdict verdict =
        evidence.tallies().isEmpty()
            ? null
            : new Balance(steps, evidence.tallies(), facts).leak(evidence.count());
    boolean onlyWeak =
        evidence.count() == 0
            && steps.stream().anyMatch(step -> step.action() == Action.RETAIN_WEAK);
    if (verdict == null) {
      verdict = byReplay(evidence.trail(), new Replay(steps, facts, onlyWeak), healthy(compare));
      verdict = verdict == null || evidence.tallies().isEmpty() ? verdict : verdict.guess(true);
    }
    return verdict != null ? verdict : lastSeen(evidence);
  }

  /** The verdict on an over-release or a use after release, which happened at this stack. */
  public Verdict fault(Evidence evidence, List<Place> stack, boolean compare) {
    List<Step> steps = Replay.stepsOf(evidence.trail());
    Verdict verdict =
        evidence.tallies().isEmpty()
            ? null
            : new Balance(steps, evidence.tallies(), facts).overRelease(stack);
    if (verdict != null) {
      return verdict;
    }
    Replay replay = new Replay(steps, facts, false);
    verdict =
        KeepRules.keptInEarlierLife(
            replay, new Replay(Replay.stepsOf(evidence.previous()), facts, false), facts);
    if (verdict == null) {
      verdict =
          new StaleRules(replay, facts, stack)
              .verdict(Replay.stepsOf(evidence.previous()), healthy(compare));
    }
    if (verdict != null) {
      return verdict;
    }
    verdict =
        new FaultRules(replay, facts, healthy(compare), Replay.stepsOf(evidence.previous()), stack)
            .verdict();
    return verdict != null
        ? pastHelpers(verdict, replay, evidence.trail().path())
        : bySampledStacks(evidence, stack);
  }

  /** What a life's left-over counts can be the count of. */
  public Backing backing(Evidence evidence) {
    Trail trail = evidence.trail();
    return new Backing(
        new Replay(Replay.stepsOf(trail), facts, false),
        evidence.unreleased(),
        trail.isPartial() || trail.isCrowded() || !evidence.tallies().isEmpty());
  }

  /** Whether a life's count is in a container that, with so many in it, is still filling. */
  public boolean isInFillingContainer(Evidence evidence, long many) {
    List<Step> steps = Replay.stepsOf(evidence.trail());
    if (!evidence.tallies().isEmpty()) {
      return evidence.tallies().stream()
          .filter(tally -> tally.step().action() == Action.STORE)
          .anyMatch(tally -> Containers.isFilling(tally.step(), steps, many));
    }
    Count count = new LeakRules(new Replay(steps, facts, false), facts, Healthy.NONE).lostCount();
    return count != null && Containers.isFilling(steps.get(count.lastAt), steps, many);
  }

  /** Whether the count that is left was given to an autorelease pool. */
  public boolean isInPool(Trail trail) {
    List<Count> left = new Replay(Replay.stepsOf(trail), facts, false).leftOver();
    return !left.isEmpty() && left.stream().allMatch(count -> count.holder == Count.Holder.POOL);
  }

  public List<Moment> history(Evidence evidence, Verdict verdict, List<Place> faultStack) {
    History history = new History();
    if (verdict.through() == Verdict.Through.PREVIOUS_LIFE) {
      history.add(evidence.previous(), -1, List.of(), null, "previous life: ");
    }
    history.add(evidence.trail(), verdict.step(), faultStack, applicationFrame(faultStack), "");
    history.add(evidence.tallies(), verdict.suspect());
    return history.moments();
  }

  /** The innermost frame of application code, or null. */
  public @Nullable Place applicationFrame(List<Place> stack) {
    return stack.stream()
        .filter(frame -> authors.isApplication(frame.internalName()))
        .findFirst()
        .orElse(null);
  }

  private @Nullable Verdict byReplay(Trail trail, Replay replay, Healthy usual) {
    LeakRules rules = new LeakRules(replay, facts, usual);
    Verdict verdict = rules.verdict();
    Count count = rules.lostCount();
    if (verdict == null || count == null || !verdict.guess()) {
      return verdict;
    }
    UnseenRules unseen = new UnseenRules(trail, count.lastAt, usual, authors);
    Call callback = verdict.step() > count.lastAt ? replay.callAt(verdict.step()) : null;
    Verdict better =
        callback == null || callback.enteredAt <= count.lastAt
            ? unseen.verdict()
            : unseen.askerOf(callback);
    return better == null ? verdict : better.usually(verdict.usually());
  }

  private static Verdict handle(Trail trail, Trail birth) {
    Site site = birth.step().site();
    String type = site.valueType().substring(site.valueType().lastIndexOf('/') + 1);
    return Verdict.on(
        site.place(),
        trail.path().indexOf(birth),
        site.target().name() + type,
        "made this " + type + ", which was never closed",
        "close it, with try-with-resources or when its holder is destroyed");
  }

  private Verdict lastSeen(Evidence evidence) {
    List<Trail> path = evidence.trail().path();
    for (int at = path.size() - 1; at >= 0; at--) {
      Step step = path.get(at).step();
      Place place =
          step.hasSite()
              ? step.site().place()
              : step.action() == Action.RETAIN ? applicationFrame(path.get(at).stack()) : null;
      if (place != null && step.action() != Action.VISIT) {
        return Verdict.on(
                place,
                at,
                "",
                "was the last application code to have the object",
                "check who is to release it from here on")
            .guess(true);
      }
    }
    return unknown(evidence, "leaked before any application code had it");
  }

  /** Without a site, the stack that was sampled at the last release that succeeded has to do. */
  private Verdict bySampledStacks(Evidence evidence, List<Place> stack) {
    List<Trail> path = evidence.trail().path();
    for (int at = path.size() - 1; at >= 0; at--) {
      Place place =
          path.get(at).isDead() || path.get(at).step().action() != Action.RELEASE
              ? null
              : applicationFrame(path.get(at).stack());
      if (place != null) {
        return Verdict.on(
                place,
                at,
                "",
                "led to the release that freed the object",
                "retain it for the later user")
            .guess(true);
      }
    }
    Place place = applicationFrame(stack);
    return place == null
        ? unknown(evidence, "misused outside application code")
        : Verdict.on(
                place,
                path.size() - 1,
                "",
                "reached the object after it had been freed",
                "retain it for as long as it is needed here")
            .guess(true);
  }

  private static Verdict unknown(Evidence evidence, String reason) {
    return Verdict.of(
        null,
        evidence.shape().family(),
        reason,
        "name the library's own packages in app= to follow it there");
  }

  /** Moves the blame from a method that only releases to the code that called it. */
  private Verdict pastHelpers(Verdict verdict, Replay replay, List<Trail> path) {
    Call call = replay.callAt(verdict.step());
    Place place = Objects.requireNonNull(verdict.suspect());
    if (call == null || replay.step(verdict.step()).action() != Action.CALL_RELEASE) {
      return verdict;
    }
    ClassFiles files = call.method.files();
    List<Place> stack = path.get(verdict.step() + 1).stack();
    int depth = stack.indexOf(place);
    while (Helpers.onlyReleases(place, files)) {
      if (call != null && call.caller != null) {
        place = replay.step(call.passedAt).site().place();
        call = call.caller;
      } else if (depth >= 0
          && depth + 1 < stack.size()
          && authors.isApplication(stack.get(depth + 1).internalName())) {
        place = Helpers.callerOf(place, stack.get(depth + 1), files);
        call = null;
      } else {
        break;
      }
      depth = depth < 0 ? depth : depth + 1;
    }
    return Verdict.on(place, verdict.step(), "", verdict.reason(), verdict.fix())
        .usually(verdict.usually())
        .through(verdict.through())
        .guess(verdict.guess());
  }

  private Healthy healthy(boolean compare) {
    if (compare && healthy == null) {
      healthy = Healthy.gather(facts);
    }
    return compare && healthy != null ? healthy : Healthy.NONE;
  }
}
