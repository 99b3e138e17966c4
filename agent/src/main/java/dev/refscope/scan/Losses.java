package dev.refscope.scan;

import dev.refscope.blame.Judge;
import dev.refscope.blame.Verdict;
import dev.refscope.finding.Kind;
import dev.refscope.ledger.Evidence;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Shape;
import dev.refscope.profile.Directive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the lives that the collector has cleared into leaks, cycles and their consequences. */
final class Losses {
  /** A life's counts that a known bug accounts for. */
  private record Owed(Bug bug, int counts) {}

  private final Map<Shape, Bug> latestLeaks = new HashMap<>();
  private final Judge judge;
  private final Bugs bugs;
  private final LeakKeys keys;
  private final Misuses misuses;

  Losses(Judge judge, Bugs bugs, LeakKeys keys, Misuses misuses) {
    this.judge = judge;
    this.bugs = bugs;
    this.keys = keys;
    this.misuses = misuses;
  }

  /** Notes that one of the life's counts will never be released, through no fault of its own. */
  static void owe(Life life, Bug bug) {
    life.setCause(
        life.cause() instanceof Owed owed ? new Owed(owed.bug, owed.counts + 1) : new Owed(bug, 1));
  }

  void report(List<Life> lost) {
    new Loops(judge).sort(lost, this::leakedCycle, this::leaked);
  }

  /** The bug of a cycle, which is a warning until the cycle is lost. */
  @Nullable Bug bugOf(Loop loop, boolean leaked) {
    Supplier<Bug.Account> account =
        () ->
            new Bug.Account(
                loop.named().shape().className(),
                constant(loop.verdict()),
                loop.start().evidence(),
                List.of(),
                loop.cycle());
    Bug bug = bugs.bug(Kind.RETAIN_CYCLE, loop.key(), leaked, account);
    if (bug != null && leaked && !bug.certain) {
      bug.prove(account.get());
    }
    return bug;
  }

  private void leakedCycle(Loop loop) {
    Bug bug = loop.members().stream().anyMatch(Life::isExempt) ? null : bugOf(loop, true);
    if (bug == null) {
      return;
    }
    Shape named = loop.named().shape();
    for (Life member : loop.members()) {
      if (member.shape().equals(named)) {
        hit(member, bug);
      } else if (!member.shape().isHandle()) {
        caused(member, member.shape().className(), bug);
      }
      passOn(member, bug);
    }
  }

  private void leaked(Life life) {
    if (life.isExempt() || life.trail().isFaulted()) {
      return;
    }
    Bug cause = life.cause() instanceof Owed owed && owed.counts >= life.count() ? owed.bug : null;
    if (cause == null && life.isContainer() && !ownsAnything(life, 0)) {
      return;
    }
    cause = cause != null ? cause : misuses.causeOf(life, keys.of(life));
    if (cause != null) {
      if (!life.shape().isHandle()) {
        caused(life, LeakKeys.objectClass(life), cause);
      }
      passOn(life, cause);
      return;
    }
    Bug bug = hasNoSteps(life) ? latestLeaks.get(life.shape()) : null;
    bug = bug != null ? bug : bugs.bug(Kind.LEAK, keys.of(life).key(), true, () -> account(life));
    if (bug != null) {
      latestLeaks.put(life.shape(), bug);
      hit(life, bug);
      passOn(life, bug);
    }
  }

  private void hit(Life life, Bug bug) {
    bug.hit(1, life.bytes());
    bugs.witness.lost(bug.fingerprint, life, null);
  }

  private void caused(Life life, String objectClass, Bug bug) {
    bug.caused(objectClass, life.bytes());
    bugs.witness.lost(bug.fingerprint, life, objectClass);
  }

  /**
   * Whether an application's object shows not even the step that made it. A race with the scanner
   * can lose that step, and the leak then most likely belongs with the others of its class.
   */
  private static boolean hasNoSteps(Life life) {
    return life.trail().birthSite() == null && !life.shape().rules().has(Directive.NAME);
  }

  private Bug.Account account(Life life) {
    Evidence evidence = life.evidence();
    return new Bug.Account(
        LeakKeys.objectClass(life), () -> judge.leak(evidence, true), evidence, List.of(), null);
  }

  private void passOn(Life life, Bug bug) {
    bugs.settle(keys.ofTrail(life).key(), bug);
    for (Life.Edge edge : life.edges()) {
      owe(edge.target(), bug);
    }
  }

  private static boolean ownsAnything(Life container, int depth) {
    for (Life.Edge edge : container.edges()) {
      Life owned = edge.target();
      if (!owned.isExempt()
          && !owned.hasEnded()
          && (!owned.isContainer() || (depth < 4 && ownsAnything(owned, depth + 1)))) {
        return true;
      }
    }
    return false;
  }

  /** A supplier that keeps the verdict, and not the loop with its members. */
  static Supplier<Verdict> constant(Verdict verdict) {
    return () -> verdict;
  }
}
