package dev.refscope.scope;

import dev.refscope.ledger.Life;
import dev.refscope.ledger.Memory;
import dev.refscope.site.Place;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells, without a collection, who keeps the objects that a scope has left. */
final class Keepers {
  private final Instrumentation jvm;
  private final Frameworks frameworks;
  private final Reach reach;

  Keepers(Instrumentation jvm, Frameworks frameworks) {
    this.jvm = jvm;
    this.frameworks = frameworks;
    this.reach = new Reach(frameworks);
  }

  /** Those that a fixture keeps, or a static field of a class that has handled them. */
  Set<Life> keptByFixtures(Set<Life> lives, Surroundings around) {
    List<Object> roots = new ArrayList<>(around.fixtures());
    lives.stream()
        .map(Life::trail)
        .distinct()
        .flatMap(trail -> Owners.placesOf(trail).stream())
        .map(Place::className)
        .distinct()
        .forEach(name -> addClass(name, roots));
    return reach.search(roots, around.instances(), lives, Reach.Range.FIXTURE).found();
  }

  private static void addClass(String name, List<Object> roots) {
    try {
      roots.add(Class.forName(name, false, Thread.currentThread().getContextClassLoader()));
    } catch (ClassNotFoundException | LinkageError expected) {
      // It is another loader's, and a collection will tell instead.
    }
  }

  Set<Life> inInstances(Set<Life> lives, Surroundings around) {
    return reach.search(around.instances(), List.of(), lives, Reach.Range.INSTANCE).found();
  }

  /**
   * Those that only the ending instances lead to, or the records of mocks that end with them. A
   * record of an earlier test counts too, since a recycled object has many lives. This may read the
   * whole heap.
   */
  Set<Life> abandoned(Set<Life> lives, Surroundings around) {
    List<Object> roots = new ArrayList<>(around.fixtures());
    List<Object> recorders = new ArrayList<>();
    for (Class<?> type : jvm.getAllLoadedClasses()) {
      if (!type.isArray() && !Memory.UNSAFE.shouldBeInitialized(type)) {
        (frameworks.isRecorder(type.getName()) ? recorders : roots).add(type);
      }
    }
    Reach.Result records = reach.search(recorders, around.instances(), lives, Reach.Range.RECORDS);
    Set<Life> suspects = new HashSet<>(inInstances(lives, around));
    suspects.addAll(records.found());
    if (suspects.isEmpty() || !records.complete()) {
      return Set.of();
    }
    roots.addAll(around.framework());
    roots.addAll(Thread.getAllStackTraces().keySet());
    Reach.Result elsewhere =
        reach.search(roots, around.instances(), suspects, Reach.Range.HEAP, records.weaklyKeyed());
    suspects.removeAll(elsewhere.found());
    return elsewhere.complete() ? suspects : Set.of();
  }
}
