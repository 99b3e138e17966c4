package dev.refscope.scan;

import dev.refscope.blame.Backing;
import dev.refscope.blame.Judge;
import dev.refscope.blame.Verdict;
import dev.refscope.ledger.Life;
import dev.refscope.site.Place;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the retain cycles from the harmless loops, by what each member's history backs. */
final class Loops {
  private record Question(Object history, Life.Route route) {}

  private final Judge judge;
  private final Map<Object, Backing> backings = new HashMap<>();
  private final Map<Question, Boolean> backed = new HashMap<>();
  private final Map<Question, Optional<Verdict>> closers = new HashMap<>();

  Loops(Judge judge) {
    this.judge = judge;
  }

  /** Goes through the lives, owners first, and gives each to one of the two consumers. */
  void sort(List<Life> lives, Consumer<Loop> cycle, Consumer<Life> single) {
    for (List<Life> component : Components.of(lives, edge -> true)) {
      if (!Components.hasLoop(component, edge -> true)) {
        single.accept(component.get(0));
        continue;
      }
      for (List<Life> part : Components.of(component, this::isBacked)) {
        Loop loop = Components.hasLoop(part, this::isBacked) ? loop(part) : null;
        if (loop != null) {
          cycle.accept(loop);
        } else {
          part.forEach(single);
        }
      }
    }
  }

  private boolean isBacked(Life.Edge edge) {
    return edge.route().declared()
        || (edge.target().count() > 0
            && backed.computeIfAbsent(
                question(edge),
                unused ->
                    backing(edge.target()).isIncomplete()
                        || backing(edge.target()).backs(edge.route())));
  }

  /** First counts alone make no cycle: some count on it must have been taken for the purpose. */
  private @Nullable Loop loop(List<Life> members) {
    Components.number(members);
    Life closingOwner = null;
    Life.Edge closing = null;
    Verdict verdict = null;
    Life oldest =
        members.stream()
            .filter(life -> !life.shape().isHandle())
            .findFirst()
            .orElse(members.get(0));
    boolean closesBack = false;
    boolean proved = false;
    boolean allDeclared = true;
    for (Life member : members) {
      for (Life.Edge edge : member.edges()) {
        if (Components.indexIn(members, edge.target()) < 0 || !isBacked(edge)) {
          continue;
        }
        allDeclared &= edge.route().declared();
        Verdict candidate =
            closers
                .computeIfAbsent(question(edge), unused -> Optional.ofNullable(closer(edge)))
                .orElse(null);
        proved |=
            (candidate != null && !candidate.guess())
                || (backing(edge.target()).isIncomplete() && edge.target().count() > 1)
                || (backing(edge.target()).isIncomplete() && edge.target().isLost());
        // Of pointers, the one back to the oldest member is the one to make weak.
        boolean back = leadsTo(edge.target(), oldest);
        boolean pointers =
            closing != null
                && edge.target().shape().isHandle()
                && closing.target().shape().isHandle()
                && !areInOneMethod(candidate, verdict);
        if (closing == null
            || ((pointers && back != closesBack) ? back : isBetter(candidate, verdict))) {
          closesBack = back;
          closingOwner = member;
          closing = edge;
          verdict = candidate;
        }
      }
    }
    if (closing == null || closingOwner == null || !(proved || allDeclared)) {
      return null;
    }
    Verdict unknown =
        Verdict.of(
            null,
            "",
            "closed the loop outside application code",
            "clear one of its references before the last release");
    return new Loop(
        members,
        closing.target(),
        shortestWay(members, closingOwner, closing),
        verdict == null ? unknown : verdict);
  }

  private static boolean areInOneMethod(@Nullable Verdict one, @Nullable Verdict other) {
    Place place = one == null ? null : one.suspect();
    Place otherPlace = other == null ? null : other.suspect();
    return place != null && otherPlace != null && place.isInSameMethodAs(otherPlace);
  }

  private static boolean leadsTo(Life handle, Life member) {
    return handle.edges().length == 1 && handle.edges()[0].target().equals(member);
  }

  private @Nullable Verdict closer(Life.Edge edge) {
    Backing backing = backing(edge.target());
    Verdict retain = backing.closingRetain(edge.route());
    return retain != null
        ? retain
        : backing.lastResort(edge.route(), edge.target().shape().isHandle());
  }

  /** A sure line before a guess, a callback before a field, and else the later line. */
  private static boolean isBetter(@Nullable Verdict one, @Nullable Verdict other) {
    if (one == null || other == null || one.equals(other)) {
      return other == null && one != null;
    }
    Comparator<Verdict> order =
        Comparator.comparing((Verdict each) -> !each.guess())
            .thenComparing(each -> each.through() == Verdict.Through.CALLBACK)
            .thenComparing(each -> each.suspect() == null ? "" : each.suspect().stableName())
            .thenComparing(each -> each.suspect() == null ? 0 : each.suspect().line());
    return order.compare(one, other) > 0;
  }

  /** Breadth first from the closing edge's target to its owner, and then that edge. */
  private List<Life.Edge> shortestWay(List<Life> members, Life owner, Life.Edge closing) {
    Life.Edge[] reachedBy = new Life.Edge[members.size()];
    Life[] reachedFrom = new Life[members.size()];
    Deque<Life> pending = new ArrayDeque<>(List.of(closing.target()));
    while (!pending.isEmpty() && !pending.peek().equals(owner)) {
      Life at = pending.poll();
      for (Life.Edge edge : at.edges()) {
        int index = Components.indexIn(members, edge.target());
        if (index >= 0
            && reachedBy[index] == null
            && !edge.target().equals(closing.target())
            && isBacked(edge)) {
          reachedBy[index] = edge;
          reachedFrom[index] = at;
          pending.add(edge.target());
        }
      }
    }
    Deque<Life.Edge> way = new ArrayDeque<>(List.of(closing));
    for (Life at = owner;
        at != null && reachedBy[Components.indexIn(members, at)] != null;
        at = reachedFrom[Components.indexIn(members, at)]) {
      way.push(reachedBy[Components.indexIn(members, at)]);
    }
    return List.copyOf(way);
  }

  private Backing backing(Life life) {
    return backings.computeIfAbsent(history(life), unused -> judge.backing(life.evidence()));
  }

  private static Question question(Life.Edge edge) {
    return new Question(history(edge.target()), edge.route());
  }

  private static Object history(Life life) {
    return life.isSingular() ? life : life.trail();
  }
}
