package dev.refscope.blame;

import dev.refscope.ledger.Trail;
import dev.refscope.ledger.Trails;
import dev.refscope.site.Action;
import dev.refscope.site.Step;
import dev.refscope.site.WovenMethod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the lives that ended well did, for comparison. */
final class Healthy {
  /** A method may borrow one input and use up another. */
  private record Role(WovenMethod method, int input) {
    static Role of(Call call) {
      return new Role(call.method, call.input);
    }
  }

  /** No evidence at all. A verdict reached with it depends on the life and the code alone. */
  static final Healthy NONE = new Healthy();

  private static final int MAX_TRAILS = 4000;

  private final List<Trail> trails = new ArrayList<>();
  private final Set<Step> seen = new HashSet<>();
  private final Map<Step, Step> nextSpend = new HashMap<>();
  private final Set<Step> consumingPasses = new HashSet<>();
  private final Set<Step> routine = new HashSet<>();
  private final Set<Step> exitsWithCount = new HashSet<>();
  private final Set<Role> borrowers = new HashSet<>();
  private final Set<Role> spenders = new HashSet<>();

  private Healthy() {}

  static Healthy gather(CodeFacts facts) {
    Healthy healthy = new Healthy();
    Trails.all().stream()
        .filter(trail -> trail.step().action() == Action.DEATH && trail.healthyDeaths() > 0)
        .sorted(Comparator.comparingInt(Trail::healthyDeaths).reversed())
        .limit(MAX_TRAILS)
        .forEach(healthy.trails::add);
    healthy.trails.forEach(trail -> healthy.add(new Replay(Replay.stepsOf(trail), facts, false)));
    return healthy;
  }

  static Healthy of(List<List<Step>> lives, CodeFacts facts) {
    Healthy healthy = new Healthy();
    lives.forEach(steps -> healthy.add(new Replay(steps, facts, false)));
    return healthy;
  }

  private void add(Replay replay) {
    seen.addAll(replay.steps());
    for (int at = 0; at < replay.steps().size(); at++) {
      Spend next = spendAfter(replay, at);
      if (next != null && replay.step(at).hasSite()) {
        nextSpend.putIfAbsent(replay.step(at), replay.step(next.at));
      }
    }
    replay.spends().stream()
        .filter(spend -> spend.standing != Spend.Standing.EARNED)
        .forEach(spend -> routine.add(replay.step(spend.at)));
    for (Call call : replay.calls()) {
      if (call.lastSpend != null) {
        spenders.add(Role.of(call));
        if (call.took && call.passedAt >= 0) {
          consumingPasses.add(replay.step(call.passedAt));
        }
      } else if (call.leftAt >= 0) {
        borrowers.add(Role.of(call));
        exitsWithCount.add(replay.step(call.leftAt));
      }
    }
  }

  /** The same method's next spend, or else the next release anywhere. */
  private static @Nullable Spend spendAfter(Replay replay, int at) {
    Spend release = null;
    for (Spend spend : replay.spends()) {
      if (spend.at > at && spend.call != null) {
        if (spend.call.equals(replay.callAt(at))) {
          return spend;
        }
        release = release == null && spend.isRelease ? spend : release;
      }
    }
    return release;
  }

  /**
   * What came after one of a life's steps in the healthy life that is most like it up to there;
   * empty if none took that step.
   */
  List<Trail> restAfter(List<Trail> path, int at) {
    Set<Step> own = path.stream().map(Trail::step).collect(Collectors.toSet());
    List<Trail> rest = List.of();
    long mostShared = 0;
    for (Trail trail : trails) {
      List<Step> steps = Replay.stepsOf(trail);
      int same = steps.lastIndexOf(path.get(at).step());
      long shared = steps.stream().limit(same + 1L).distinct().filter(own::contains).count();
      if (shared > mostShared) {
        mostShared = shared;
        rest = trail.path().subList(same + 1, steps.size());
      }
    }
    return rest;
  }

  /** The lives, rarest first, that no step took out of the field, before or after their death. */
  Stream<List<Step>> livesNeverTakenFrom(String field) {
    Set<Trail> cleaned = new HashSet<>();
    for (Trail trail : trails.isEmpty() ? List.<Trail>of() : Trails.all()) {
      if (trail.isDead() && trail.step().takesOutOf(field)) {
        cleaned.addAll(trail.path());
      }
    }
    return trails.stream()
        .filter(trail -> !cleaned.contains(trail))
        .sorted(Comparator.comparingInt(Trail::healthyDeaths))
        .map(Replay::stepsOf);
  }

  boolean hasSeen(Step step) {
    return seen.contains(step);
  }

  /** Where healthy lives that took this step were released or handed on, or null. */
  @Nullable Step spendAfter(Step step) {
    return nextSpend.get(step);
  }

  /** Whether the callee at this site uses up the count in healthy lives. */
  boolean isConsumedAt(Step pass) {
    return consumingPasses.contains(pass);
  }

  /** Whether healthy lives leave by this exit with the count unspent, for the caller to spend. */
  boolean handsBackAt(Step exit) {
    return exitsWithCount.contains(exit);
  }

  /** Whether healthy lives too spend a count here that the replay cannot trace. */
  boolean isRoutine(Step spend) {
    return routine.contains(spend);
  }

  boolean alwaysSpends(Call call) {
    return spenders.contains(Role.of(call)) && !borrowers.contains(Role.of(call));
  }

  boolean onlyBorrows(Call call) {
    return borrowers.contains(Role.of(call)) && !spenders.contains(Role.of(call));
  }
}
