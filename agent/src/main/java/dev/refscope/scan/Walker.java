package dev.refscope.scan;

import dev.refscope.finding.Cycle;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Memory;
import dev.refscope.ledger.Shape;
import dev.refscope.ledger.Shapes;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import dev.refscope.scan.Plan.Exit;
import dev.refscope.scan.Plan.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the counts that an object owns on others. It reads fields only, and serves one look. */
final class Walker {
  /** A counted object that is owned, and the way to it. */
  record Owned(Object target, Life.Route route) {}

  /** The visible part of a path so far. Hops are shared, so that equal routes are made once. */
  private record Hop(@Nullable Hop before, Exit exit, boolean element, String label) {}

  /**
   * An object to look into.
   *
   * @param hop the path up to the last visible object
   * @param exit the field by which the path left that object
   */
  private record Visit(
      Object object,
      @Nullable Hop hop,
      Exit exit,
      boolean element,
      boolean declared,
      Supplier<Set<Uses.Use>> uses) {}

  private record Claim(Life owner, String key) {}

  /** A walk that is no longer than this needs no bookkeeping. */
  private static final int SMALL = 48;

  private static final int BUDGET_WITHOUT_EVIDENCE = 20_000;
  private static final int BUDGET = 8_000_000;
  private static final int MAX_HOPS = 12;

  private final Plans plans;
  private final Map<Hop, Life.Route> declaredRoutes = new HashMap<>();
  private final Map<Hop, Life.Route> inferredRoutes = new HashMap<>();
  private final IdentityHashMap<Object, Claim> claims = new IdentityHashMap<>();
  private final Deque<Visit> pending = new ArrayDeque<>();
  private final List<Object> values = new ArrayList<>();
  private final List<Owned> found = new ArrayList<>();
  private @Nullable Object root;
  private Class<?> rootClass = Object.class;

  /** Whether this walk has gone into the object whose count the root keeps. */
  private boolean inOwnShell;

  Walker(Plans plans) {
    this.plans = plans;
  }

  /** What the object owns. The list is valid until the next call. */
  List<Owned> ownedBy(Object root, @Nullable Life life) {
    found.clear();
    this.root = root;
    rootClass = root.getClass();
    for (Exit exit : plans.of(rootClass).exits()) {
      values.clear();
      if (exit.path != null) {
        exit.path.collect(root, values);
      } else {
        values.add(Memory.UNSAFE.getReference(root, exit.offset));
      }
      for (Object value : values) {
        if (value != null) {
          walkField(new Visit(value, null, exit, false, exit.declared, exit::uses), life);
        }
      }
    }
    dropCapturesListedTwice();
    this.root = null;
    return found;
  }

  /** A container that several objects point to is not the property of any of them. */
  private void walkField(Visit start, @Nullable Life owner) {
    int known = found.size();
    boolean complete = walk(start, SMALL, null);
    Role role = plans.of(start.object.getClass()).role();
    boolean single = role == Role.COUNTED || role == Role.FORWARDER;
    if (complete && (found.size() == known || single || start.declared)) {
      return;
    }
    Claim earlier =
        start.declared || owner == null
            ? null
            : claims.putIfAbsent(start.object, new Claim(owner, start.exit.key));
    if (earlier != null || !complete) {
      found.subList(known, found.size()).clear();
    }
    if (earlier != null && !earlier.owner.equals(owner)) {
      earlier.owner.setEdges(
          Arrays.stream(earlier.owner.edges())
              .filter(edge -> !edge.route().fields().get(0).equals(earlier.key))
              .toList());
    } else if (earlier == null && !complete) {
      walk(
          start,
          start.declared || !start.uses.get().isEmpty() ? BUDGET : BUDGET_WITHOUT_EVIDENCE,
          Collections.newSetFromMap(new IdentityHashMap<>()));
    }
  }

  /** Says whether it got to the end. Without a set of what was seen, a loop uses up the budget. */
  private boolean walk(Visit start, int budget, @Nullable Set<Object> seen) {
    pending.clear();
    pending.add(start);
    inOwnShell = false;
    for (int left = budget; !pending.isEmpty(); left--) {
      Visit visit = pending.poll();
      Plan plan = plans.of(visit.object.getClass());
      if (plan.role() == Role.FORWARDER
          && !visit.declared
          && isSame(Shapes.holderOf(visit.object), root)) {
        enterOwnShell(visit, plan);
      } else if (plan.role() == Role.COUNTED || plan.role() == Role.FORWARDER) {
        arrive(visit, plan);
      } else if (plan.role() != Role.OPAQUE && (seen == null || seen.add(visit.object))) {
        expand(visit, plan, left);
      }
      if (pending.size() >= left) {
        return false;
      }
    }
    return true;
  }

  private void expand(Visit visit, Plan plan, int room) {
    switch (plan.role()) {
      case ARRAY -> {
        for (Object element : (Object[]) visit.object) {
          if (element != null && pending.size() < room) {
            pending.add(
                new Visit(
                    element,
                    visit.hop,
                    visit.exit,
                    visit.element || isFieldValue(visit),
                    visit.declared,
                    visit.uses));
          }
        }
      }
      case COLLECTION, TRANSPARENT -> {
        for (Exit exit : plan.exits()) {
          Object value = Memory.UNSAFE.getReference(visit.object, exit.offset);
          if (value != null) {
            pending.add(
                new Visit(
                    value,
                    visit.hop,
                    visit.exit,
                    visit.element || plan.role() == Role.COLLECTION,
                    visit.declared,
                    visit.uses));
          }
        }
      }
      default -> enter(visit, plan);
    }
  }

  private static boolean isFieldValue(Visit visit) {
    return !visit.exit.via.endsWith("]");
  }

  /**
   * An object may leave its count to an inner one, which points back in order to close it. The two
   * are one object: that is no cycle, and the inner one owns what the outer one does.
   */
  private void enterOwnShell(Visit visit, Plan plan) {
    if (!inOwnShell) {
      inOwnShell = true;
      enter(
          new Visit(
              visit.object, visit.hop, visit.exit, visit.element, false, () -> Set.of(Uses.CLOSE)),
          plan);
    }
  }

  private void enter(Visit visit, Plan plan) {
    boolean closed = visit.declared || visit.uses.get().stream().anyMatch(Uses::closes);
    if ((plan.role() == Role.PLAIN && !closed) || depth(visit.hop) >= MAX_HOPS) {
      return;
    }
    Hop hop = new Hop(visit.hop, visit.exit, visit.element, plan.label());
    boolean lambda = Lambda.isLambda(visit.object.getClass());
    Class<?> root = rootClass;
    for (Exit exit : plan.exits()) {
      Object value = Memory.UNSAFE.getReference(visit.object, exit.offset);
      Role role = value == null ? Role.OPAQUE : plans.of(value.getClass()).role();
      // A service that merely can be run is no callback for all that its collections hold.
      boolean service =
          !closed && exit.via.startsWith(".") && (role == Role.COLLECTION || role == Role.ARRAY);
      if (value != null && role != Role.OPAQUE && !service) {
        boolean declared =
            exit.declared
                || (visit.declared
                    && visit.hop == null
                    && plan.role() == Role.CALLBACK
                    && role == Role.COUNTED);
        Supplier<Set<Uses.Use>> uses =
            lambda || !closed
                ? exit::uses
                : () -> union(exit.uses(), plans.usesBy(root, exit.via.substring(1)));
        pending.add(new Visit(value, hop, exit, false, declared, uses));
      }
    }
  }

  private void arrive(Visit visit, Plan plan) {
    Object target = plan.role() == Role.COUNTED ? visit.object : Shapes.holderOf(visit.object);
    Shape shape = target == null ? null : Shapes.of(target.getClass());
    boolean isOwnCount = inOwnShell && isSame(target, root) && visit.exit.via.startsWith(".");
    if (target == null || shape == null || !shape.isReported() || isOwnCount) {
      return;
    }
    boolean declared = visit.declared || shape.isHandle();
    if (declared || releases(visit.uses.get(), shape, plan.role() == Role.FORWARDER)) {
      Hop hop = new Hop(visit.hop, visit.exit, visit.element, shape.className());
      found.add(
          new Owned(
              target,
              (declared ? declaredRoutes : inferredRoutes)
                  .computeIfAbsent(hop, last -> route(last, declared))));
    }
  }

  private static boolean releases(Set<Uses.Use> uses, Shape target, boolean throughForwarder) {
    for (Uses.Use use : uses) {
      if (target.rules().counting(use.name(), use.descriptor()) == Directive.RELEASE
          || Rules.usualMeaning(use.name()) == Directive.RELEASE
          || (throughForwarder && use.name().equals("close"))) {
        return true;
      }
    }
    return false;
  }

  /** A block owns its captures once, though both its lambda and its list of them lead there. */
  private void dropCapturesListedTwice() {
    for (int i = 0; i < found.size() && found.size() <= SMALL; i++) {
      Owned captured = found.get(i);
      for (int j = i + 1;
          j < found.size() && captured.route.declared() && captured.route.links().size() > 1;
          j++) {
        if (isSame(found.get(j).target, captured.target)
            && found.get(j).route.links().size() == 1) {
          found.remove(j);
          break;
        }
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // The application's own equals must not run.
  private static boolean isSame(@Nullable Object one, @Nullable Object other) {
    return one == other;
  }

  private static Life.Route route(Hop last, boolean declared) {
    List<Cycle.Link> links = new ArrayList<>();
    List<String> fields = new ArrayList<>();
    for (Hop hop = last; hop != null; hop = hop.before) {
      links.add(0, new Cycle.Link(hop.exit.via + (hop.element ? "[]" : ""), hop.label, 1));
      fields.add(0, hop.exit.key);
    }
    return new Life.Route(List.copyOf(links), declared, List.copyOf(fields));
  }

  private static int depth(@Nullable Hop hop) {
    return hop == null ? 0 : 1 + depth(hop.before);
  }

  private static Set<Uses.Use> union(Set<Uses.Use> one, Set<Uses.Use> other) {
    Set<Uses.Use> all = new HashSet<>(one);
    all.addAll(other);
    return all;
  }
}
