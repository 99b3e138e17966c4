package dev.refscope.ledger;

import dev.refscope.hooks.Headers;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one thread's newest objects. Most objects die here, and so never need an identity
 * hash, which costs more than the rest of their tracking. Only the owner adds to it.
 */
final class Nursery {
  /** A cell whose object is still in use after so many later births moves to {@link Cells}. */
  private static final int YOUNG = 8;

  /** The others stay a while longer, for an over-release to show. */
  private static final int SIZE = 256;

  /** How many of those move as well between two scans, so that a quiet thread loses none. */
  private static final int SPARE_CELLS = 4096;

  /** Another thread has to search every nursery, so at most one birth in this many may make it. */
  private static final int BIRTHS_PER_SEARCH = 64;

  private static final int MAX_CREDIT = 16 * BIRTHS_PER_SEARCH;
  private static final List<Nursery> ALL = new CopyOnWriteArrayList<>();

  private final @Nullable Cell[] ring = new Cell[SIZE];

  /** The way to each young cell's object, for its hash, which a phantom does not give. */
  private final @Nullable WeakReference<?>[] youngObjects = new WeakReference<?>[YOUNG];

  private int added;

  // Racy by design: a lost update only moves the limit.
  private int credit = MAX_CREDIT;
  private int spareCells = SPARE_CELLS;

  private Nursery() {}

  static Nursery open() {
    Nursery nursery = new Nursery();
    ALL.add(nursery);
    return nursery;
  }

  /** A cell for an object that has none, or null if this thread's objects tend to leave it. */
  @Nullable Cell add(Object object, Shape shape) {
    credit = Math.min(credit + 1, MAX_CREDIT);
    if (credit < 0) {
      return null;
    }
    // Before it leaves the young ones, so that another thread finds it in one place or the other.
    Cell grown = ring[(added - YOUNG) & (SIZE - 1)];
    WeakReference<?> way = youngObjects[added & (YOUNG - 1)];
    Object alive = way == null ? null : way.get();
    if (grown != null && alive != null && (grown.mayGoOn() || spareCells-- > 0)) {
      Cells.keep(alive, grown);
    }
    spareCells = Math.max(spareCells, 0);
    Cell cell = new Cell(object, shape);
    youngObjects[added & (YOUNG - 1)] = new WeakReference<>(object);
    ring[added++ & (SIZE - 1)] = cell;
    Cells.RECENT[Headers.newbornSlot()] = cell;
    return cell;
  }

  @Nullable Cell findYoung(Object object) {
    return find(object, YOUNG);
  }

  /** Searches every thread's nursery. */
  static @Nullable Cell findAnywhere(Object object, boolean alive) {
    for (Nursery nursery : ALL) {
      Cell cell = nursery.find(object, alive ? 2 * YOUNG : SIZE);
      if (cell != null) {
        nursery.credit -= BIRTHS_PER_SEARCH;
        return cell;
      }
    }
    return null;
  }

  static void renewSpareCells() {
    for (Nursery nursery : ALL) {
      nursery.spareCells = SPARE_CELLS;
    }
  }

  private @Nullable Cell find(Object object, int newest) {
    int end = added;
    for (int age = 1; age <= newest; age++) {
      Cell cell = ring[(end - age) & (SIZE - 1)];
      if (cell != null && cell.refersTo(object)) {
        return cell;
      }
    }
    return null;
  }
}
