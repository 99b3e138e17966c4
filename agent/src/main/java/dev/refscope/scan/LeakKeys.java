package dev.refscope.scan;

import dev.refscope.blame.Judge;
import dev.refscope.blame.Verdict;
import dev.refscope.code.Names;
import dev.refscope.ledger.Evidence;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Shape;
import dev.refscope.ledger.Trail;
import dev.refscope.profile.Directive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The key of the leak that a life would be, which lives on one trail share. */
final class LeakKeys {
  private record History(Shape shape, Trail trail, boolean onlyWeak) {}

  private static final int MAX_KNOWN = 100_000;

  private final Judge judge;
  private final Map<History, Verdict> known = new HashMap<>();

  LeakKeys(Judge judge) {
    this.judge = judge;
  }

  /** The verdict without healthy lives, which never changes. */
  Verdict of(Life life) {
    return life.isSingular() ? judge.leak(life.evidence(), false) : ofTrail(life);
  }

  /** The same by the trail alone, which is quick. */
  Verdict ofTrail(Life life) {
    if (known.size() > MAX_KNOWN) {
      known.clear();
    }
    return known.computeIfAbsent(
        new History(life.shape(), life.trail(), life.count() == 0),
        history ->
            judge.leak(
                new Evidence(
                    life.shape(), history.trail, history.trail, List.of(), List.of(), life.count()),
                false));
  }

  /** The class that a finding names: for a pointer its target, for a bare counter its wrapper. */
  static String objectClass(Life life) {
    return life.targetClass() != null
        ? life.targetClass()
        : objectClass(life.shape(), life.trail());
  }

  static String objectClass(Shape shape, Trail trail) {
    Trail birth = trail.birthSite();
    String seenAs =
        birth == null || !shape.rules().has(Directive.NAMELESS)
            ? ""
            : birth.step().site().valueType();
    return seenAs.isEmpty() || Names.isJdk(seenAs) ? shape.className() : Names.dotted(seenAs);
  }
}
