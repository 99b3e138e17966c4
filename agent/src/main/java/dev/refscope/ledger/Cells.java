package dev.refscope.ledger;

import dev.refscope.hooks.Headers;
import dev.refscope.hooks.Transitions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An identity table of {@link Cell}s. Most lives end while theirs is still among the recent ones.
 */
final class Cells {
  /** The cells that were used last, at the places that {@link Headers} gives. */
  static final @Nullable Cell[] RECENT = new Cell[Headers.ALL_SLOTS];

  private static final int SEGMENT_BITS = 6;
  private static final int LEAST_SIZE = 64;

  /**
   * How many cells that only an over-release would need a segment files between two scans. The
   * collector pays dearly for each, so at a higher rate the rest are dropped.
   */
  private static final int SPARE_CELLS = 2048;

  private static final Cells[] SEGMENTS = new Cells[1 << SEGMENT_BITS];

  static {
    for (int i = 0; i < SEGMENTS.length; i++) {
      SEGMENTS[i] = new Cells();
    }
  }

  /** Open addressing. A table is only added to, and is replaced when it is half full. */
  private @Nullable Cell[] table = new Cell[LEAST_SIZE];

  private int used;
  private long spareCells = SPARE_CELLS;

  private Cells() {}

  static Cell of(Object object) {
    Cell recent = Headers.recentCell(RECENT, object);
    return recent != null ? recent : search(object);
  }

  static Cell ofNewborn(Object object, Shape shape, @Nullable Lane lane) {
    if (Headers.mayHaveHash(object)) {
      return of(object);
    }
    if (!shape.nursed) {
      shape.nursed = true;
    }
    Cell young = lane == null ? null : lane.nursery().add(object, shape);
    return young != null ? young : place(object, new Cell(object, shape));
  }

  /** Gives a cell from a nursery its place by identity, if it has none yet. */
  static void keep(Object object, Cell cell) {
    if (cell.hash == 0) {
      place(object, cell);
    }
  }

  private static Cell place(Object object, @Nullable Cell known) {
    int hash = System.identityHashCode(object);
    return SEGMENTS[hash & ((1 << SEGMENT_BITS) - 1)].makeRecent(object, hash, known);
  }

  private static Cell search(Object object) {
    long threadId = Transitions.threadId();
    Lane lane = Lanes.at(threadId);
    Cell young = lane.threadId == threadId ? lane.findYoung(object) : null;
    return young != null ? young : place(object, null);
  }

  /** Drops the cells of objects that are gone, where no new cell has made that necessary. */
  static void sweep() {
    Nursery.renewSpareCells();
    for (Cells segment : SEGMENTS) {
      segment.shrink();
    }
  }

  private static @Nullable Cell find(@Nullable Cell[] table, Object object, int hash) {
    for (int slot = hash >>> SEGMENT_BITS; ; slot++) {
      Cell cell = table[slot & (table.length - 1)];
      if (cell == null || (cell.hash == hash && cell.refersTo(object))) {
        return cell;
      }
    }
  }

  /** The place among the recent cells belongs to this segment, since both go by the low bits. */
  private synchronized Cell makeRecent(Object object, int hash, @Nullable Cell known) {
    Cell displaced = RECENT[hash & (Headers.HASH_SLOTS - 1)];
    if (displaced != null && displaced.hash == hash && displaced.refersTo(object)) {
      return displaced;
    }
    if (displaced != null && !displaced.filed && (displaced.isNeeded() || spareCells-- > 0)) {
      file(displaced);
    }
    Cell cell = find(table, object, hash);
    cell = cell != null ? cell : known != null ? known : fromNurseryOrNew(object);
    cell.hash = hash;
    RECENT[hash & (Headers.HASH_SLOTS - 1)] = cell;
    return cell;
  }

  private static Cell fromNurseryOrNew(Object object) {
    Shape shape = Shapes.of(object.getClass());
    Cell young = shape.nursed ? Nursery.findAnywhere(object, shape.isOwned(object)) : null;
    return young != null ? young : new Cell(object, shape);
  }

  private void file(Cell cell) {
    if (used >= table.length / 2) {
      rebuild(remaining());
    }
    cell.filed = true;
    put(table, cell);
    used++;
  }

  private synchronized void shrink() {
    spareCells = SPARE_CELLS;
    List<Cell> remaining = used == 0 ? List.of() : remaining();
    if (remaining.size() < used) {
      rebuild(remaining);
    }
  }

  private List<Cell> remaining() {
    List<Cell> remaining = new ArrayList<>();
    for (Cell cell : table) {
      if (cell != null && !cell.refersTo(null)) {
        remaining.add(cell);
      }
    }
    return remaining;
  }

  private void rebuild(List<Cell> cells) {
    Cell[] rebuilt = new Cell[Math.max(LEAST_SIZE, Integer.highestOneBit(cells.size() * 6))];
    for (Cell cell : cells) {
      put(rebuilt, cell);
    }
    used = cells.size();
    table = rebuilt;
  }

  private static void put(@Nullable Cell[] table, Cell cell) {
    int slot = cell.hash >>> SEGMENT_BITS;
    while (table[slot & (table.length - 1)] != null) {
      slot++;
    }
    table[slot & (table.length - 1)] = cell;
  }
}
