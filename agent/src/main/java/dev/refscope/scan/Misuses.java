package dev.refscope.scan;

import dev.refscope.blame.Judge;
import dev.refscope.blame.Verdict;
import dev.refscope.finding.Kind;
import dev.refscope.ledger.Evidence;
import dev.refscope.ledger.Faults;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Pools;
import dev.refscope.ledger.Trail;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Turns faults and misused pools into bugs, and knows the leaks that follow from them. */
final class Misuses {
  private final Judge judge;
  private final Bugs bugs;
  private final Map<Faults.Fault, Bug> recent = new WeakHashMap<>();
  private final Set<Bug> thrown = new LinkedHashSet<>();
  private final Map<Trail, Boolean> inPool = new HashMap<>();
  private @Nullable Bug undrained;

  Misuses(Judge judge, Bugs bugs) {
    this.judge = judge;
    this.bugs = bugs;
  }

  void report(Inspector inspector) {
    List<Faults.Interrupted> interrupted = Faults.takeInterrupted();
    Faults.take().forEach(this::report);
    for (Faults.Interrupted each : interrupted) {
      Bug bug = recent.get(each.fault());
      if (bug != null) {
        inspector.stillOwnedBy(each.object()).forEach(life -> Losses.owe(life, bug));
      }
    }
    Pools.takeMisuses().forEach(this::report);
  }

  /** The misuse that explains a leak, or null. */
  @Nullable Bug causeOf(Life life, Verdict verdict) {
    if (undrained != null) {
      Life pooled =
          life.shape().isHandle() && life.edges().length == 1 ? life.edges()[0].target() : life;
      if (inPool.computeIfAbsent(pooled.trail(), judge::isInPool)) {
        return undrained;
      }
    }
    Place suspect = verdict.suspect();
    if (suspect != null && verdict.through() == Verdict.Through.EXCEPTION) {
      for (Bug bug : thrown) {
        if (bug.thrownAt.stream().anyMatch(suspect::isInSameMethodAs)) {
          return bug;
        }
      }
    }
    return null;
  }

  private void report(Faults.Fault fault) {
    Evidence evidence = fault.evidence();
    List<Place> stack = fault.stack();
    Kind kind =
        fault.action() == Action.USE_AFTER_RELEASE ? Kind.USE_AFTER_RELEASE : Kind.OVER_RELEASE;
    Verdict verdict = judge.fault(evidence, stack, false);
    Bug bug =
        bugs.bug(
            kind,
            verdict.key(),
            true,
            () ->
                new Bug.Account(
                    LeakKeys.objectClass(evidence.shape(), evidence.trail()),
                    () -> judge.fault(evidence, stack, true),
                    evidence,
                    stack,
                    null));
    if (bug != null) {
      bug.hit(fault.times(), 0);
      bugs.witness.misused(bug.fingerprint, fault.actor(), verdict.suspect(), stack, fault.times());
      recent.put(fault, bug);
      if (fault.threw() && thrown.add(bug)) {
        bug.thrownAt = stack;
      }
    }
  }

  private void report(Pools.Misuse misuse) {
    Place suspect =
        judge.applicationFrame(
            misuse.stack().stream().filter(frame -> !frame.equals(poolFrame(misuse))).toList());
    Pools.Mistake mistake = misuse.mistake();
    String reason =
        switch (mistake) {
          case NO_POOL ->
              "autoreleased an object on thread " + misuse.thread() + ", which had no pool";
          case WRONG_TOKEN ->
              "closed a pool that was drained already, or is not thread " + misuse.thread() + "'s";
          case LEFT_OPEN ->
              "opened a pool that was still open when thread " + misuse.thread() + " ended";
          case OUTLIVED_TEST -> "opened a pool that was still open when the test ended";
        };
    String fix =
        mistake == Pools.Mistake.NO_POOL
            ? "open a pool around this thread's work"
            : "close each pool once, on its own thread, with try-with-resources";
    Verdict verdict =
        Verdict.of(
            suspect, mistake + " " + (suspect == null ? "" : suspect.stableName()), reason, fix);
    Bug bug =
        bugs.bug(
            Kind.POOL_MISUSE,
            verdict.key(),
            true,
            () ->
                new Bug.Account(
                    misuse.objectClass().isEmpty() ? "pool" : misuse.objectClass(),
                    Losses.constant(verdict),
                    null,
                    misuse.stack(),
                    null));
    if (bug != null) {
      long objects = Math.max(1, misuse.objects());
      bug.hit(objects, 0);
      bugs.witness.misused(bug.fingerprint, misuse.actor(), suspect, misuse.stack(), objects);
      undrained = mistake == Pools.Mistake.WRONG_TOKEN && undrained != null ? undrained : bug;
    }
  }

  /** The pool's own method, which tops a full stack and may be application code too. */
  private static @Nullable Place poolFrame(Pools.Misuse misuse) {
    return misuse.stack().size() > 1 ? misuse.stack().get(0) : null;
  }
}
