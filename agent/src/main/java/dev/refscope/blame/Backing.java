package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.code.Names;
import dev.refscope.ledger.Life;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Step;
import dev.refscope.site.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether an object's history shows a count that a reference to it can be. Bytecode that releases a
 * field may do so only sometimes, so a retain cycle needs this too.
 */
public final class Backing {
  private final Replay replay;
  private final List<Step> unreleased;
  private final boolean incomplete;

  Backing(Replay replay, List<Step> unreleased, boolean incomplete) {
    this.replay = replay;
    this.unreleased = unreleased;
    this.incomplete = incomplete;
  }

  /** Whether steps are missing, so that only the real count can speak. */
  public boolean isIncomplete() {
    return incomplete;
  }

  public boolean backs(Life.Route route) {
    return !unreleasedKeeps(route).isEmpty()
        || replay.leftOver().stream().anyMatch(count -> fits(count, route));
  }

  /** The retain that gave the route its count, or null if it has only the object's first count. */
  public @Nullable Verdict closingRetain(Life.Route route) {
    List<Integer> kept = unreleasedKeeps(route);
    if (!kept.isEmpty()) {
      int at = kept.get(kept.size() - 1);
      return closing(replay.step(at).site().place(), at, route);
    }
    Count best = null;
    for (Count count : replay.leftOver()) {
      if (count.retained
          && count.firstAt >= 0
          && (fits(count, route) || route.declared())
          && (best == null || fits(count, route))) {
        best = count;
      }
    }
    Step step =
        best != null
            ? replay.step(best.firstAt)
            : route.declared() && !unreleased.isEmpty()
                ? unreleased.get(unreleased.size() - 1)
                : null;
    return step == null ? null : closing(step.site().place(), replay.steps().indexOf(step), route);
  }

  /** The best line there is without such a retain: where the object was made, or last stored. */
  public @Nullable Verdict lastResort(Life.Route route, boolean isHandle) {
    Verdict verdict = null;
    for (int at = 0; at < replay.steps().size(); at++) {
      Step step = replay.step(at);
      if (step.hasSite()
          && (verdict == null
              || (!isHandle
                  && (step.action() == Action.STORE
                      || step.action() == Action.CAPTURE
                      || step.action() == Action.CALL_RETAIN)))) {
        verdict = closing(step.site().place(), at, route).guess(!isHandle);
      }
    }
    return verdict;
  }

  private static Verdict closing(Place place, int at, Life.Route route) {
    boolean captured = isThroughCallback(route);
    String field = route.links().get(0).via().substring(1).replace("[]", "");
    return Verdict.on(
            place,
            at,
            "",
            "took the count that closes the loop",
            captured
                ? "capture a weak reference, or clear the callback before the last release"
                : "make " + field + " a weak reference, or clear it before the last release")
        .through(captured ? Verdict.Through.CALLBACK : Verdict.Through.NOTHING);
  }

  /**
   * The retains whose counts went straight into the route, less the releases that came out of it.
   * This holds even where the replay has matched another release with the wrong count.
   */
  private List<Integer> unreleasedKeeps(Life.Route route) {
    List<Integer> retains = new ArrayList<>();
    Target callback = Target.NONE;
    int retain = -1;
    for (int at = 0; at < replay.steps().size(); at++) {
      Step step = replay.step(at);
      boolean released;
      if (!step.hasSite()) {
        // A method reference releases without a site.
        released =
            step.action() == Action.RELEASE
                && callback.contract() == Contract.TAKES
                && replay.step(at - 1).action() != Action.CALL_RELEASE;
      } else {
        Site site = step.site();
        boolean captured = step.action() == Action.CAPTURE && isThroughCallback(route);
        boolean stored = step.action() == Action.STORE && has(route, site.target().field());
        if ((captured || stored)
            && retain >= 0
            && replay.step(retain).site().method().equals(site.method())) {
          retains.add(retain);
          callback = captured ? site.target() : callback;
        }
        retain =
            step.action() == Action.CALL_RETAIN
                ? at
                : step.action() == Action.DROP || step.action() == Action.VISIT ? retain : -1;
        released =
            step.action() == Action.CALL_RELEASE
                && (has(route, site.source().field()) || site.method().is(callback));
      }
      if (released && !retains.isEmpty()) {
        retains.remove(0);
      }
    }
    return retains;
  }

  /** By simple name, since code may name an inherited field by any subclass. */
  private static boolean has(Life.Route route, String field) {
    String name = field.substring(Math.max(0, field.lastIndexOf('.')));
    return !field.isEmpty() && route.fields().stream().anyMatch(each -> each.endsWith(name));
  }

  private static boolean isThroughCallback(Life.Route route) {
    return route.links().stream().anyMatch(link -> link.via().startsWith("captures"));
  }

  private boolean fits(Count count, Life.Route route) {
    boolean throughCallback = isThroughCallback(route);
    if (count.holder == Holder.FIELD || !count.field.isEmpty()) {
      return has(route, count.field);
    } else if (count.holder == Holder.LAMBDA) {
      return throughCallback;
    } else if (count.holder == Holder.COLLECTION
        || count.holder == Holder.LIBRARY
        || count.offered) {
      return true;
    }
    // A retain whose method is done with the object has gone somewhere unseen.
    return count.retained
        && count.holder != Holder.POOL
        && (throughCallback || (count.takenAt >= 0 && isNear(replay.step(count.takenAt), route)));
  }

  /** Whether the retain is in the holder's own code, or its method also fills the field. */
  private static boolean isNear(Step retain, Life.Route route) {
    String nest = Names.outermost(retain.site().place().internalName());
    return route.fields().stream()
            .anyMatch(field -> field.startsWith(nest + ".") || field.startsWith(nest + "$"))
        || retain.site().method().steps().stream()
            .anyMatch(step -> step.action() == Action.STORE || step.action() == Action.PASS);
  }
}
