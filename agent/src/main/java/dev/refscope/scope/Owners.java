package dev.refscope.scope;

import dev.refscope.ledger.Life;
import dev.refscope.ledger.Trail;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows down whose an object or a misuse is. It leaves several scopes where it cannot tell. */
final class Owners {
  private final TestCode code;

  Owners(TestCode code) {
    this.code = code;
  }

  /** None for a constant, and for an object that is older than the agent. */
  List<Scope> of(Life life) {
    if (!(life.owner() instanceof Origin origin) || life.trail().isPartial()) {
      return List.of();
    }
    List<Place> stack = origin.stack();
    if (stack.stream().anyMatch(frame -> frame.method().equals("<clinit>"))) {
      return List.of();
    }
    List<Scope> owners = of(origin.actor, stack);
    return owners.size() == 1 ? owners : handlers(owners, placesOf(life.trail()));
  }

  /** By the thread, and then by the test's code on its stack. */
  List<Scope> of(Actor actor, List<Place> stack) {
    List<Scope> candidates = actor.candidates();
    if (actor.direct() && candidates.get(0).isTest) {
      return candidates;
    }
    for (Place frame : stack) {
      Scope test = code.scopeAt(frame);
      if (test != null) {
        List<Scope> inTest = within(candidates, test);
        // With none, this is work that a test has left behind.
        return inTest.isEmpty() ? List.of(test) : inTest;
      }
    }
    return candidates;
  }

  /** A test that ran into another test's mistake is innocent. */
  List<Scope> ofMisuse(Actor actor, @Nullable Place suspect, List<Place> stack) {
    List<Scope> owners = of(actor, stack);
    Scope test = suspect == null ? null : code.scopeAt(suspect);
    if (test == null) {
      return owners;
    }
    List<Scope> inTest = within(owners, test);
    boolean calledFromHere = stack.stream().anyMatch(frame -> test.equals(code.scopeAt(frame)));
    return !inTest.isEmpty() ? inTest : calledFromHere ? owners : List.of(test);
  }

  /** The owners as known now, when the thread may have ended. */
  static List<Scope> now(List<Scope> owners, Actor actor) {
    Scope starter = actor.starter();
    return starter != null && owners.contains(starter) && actor.isPrivateToStarter()
        ? List.of(starter)
        : owners;
  }

  /** The sites that a life has been through. */
  static List<Place> placesOf(Trail trail) {
    return trail.path().stream()
        .map(Trail::step)
        .filter(Step::hasSite)
        .map(step -> step.site().place())
        .toList();
  }

  /** The candidates whose own code has had the object, or else all. */
  private List<Scope> handlers(List<Scope> candidates, List<Place> sites) {
    List<Scope> handlers =
        sites.stream()
            .flatMap(site -> within(candidates, code.scopeAt(site)).stream())
            .distinct()
            .toList();
    return handlers.isEmpty() ? candidates : handlers;
  }

  private static List<Scope> within(List<Scope> scopes, @Nullable Scope test) {
    return scopes.stream().filter(scope -> test != null && scope.isIn(test.method)).toList();
  }
}
