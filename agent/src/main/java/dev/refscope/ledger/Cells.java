package dev.refscope.ledger;

import dev.refscope.hooks.Shortcuts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An identity table of {@link Cell}s. Most lives end while theirs is still among the recent ones.
 */
final class Cells {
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
    return Shortcuts.recentCell(object) instanceof Cell recent ? recent : search(object);
  }

  private static Cell search(Object object) {
    int hash = System.identityHashCode(object);
    return SEGMENTS[hash & ((1 << SEGMENT_BITS) - 1)].makeRecent(
        object, hash, Shapes.of(object.getClass()));
  }

  /** Drops the cells of objects that are gone, where no new cell has made that necessary. */
  static void sweep() {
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
  private synchronized Cell makeRecent(Object object, int hash, Shape shape) {
    Cell displaced = (Cell) Shortcuts.CELLS[hash & (Shortcuts.CELLS.length - 1)];
    if (displaced != null && displaced.hash == hash && displaced.refersTo(object)) {
      return displaced;
    }
    if (displaced != null && !displaced.filed && (displaced.isNeeded() || spareCells-- > 0)) {
      file(displaced);
    }
    Cell cell = find(table, object, hash);
    cell = cell != null ? cell : new Cell(object, hash, shape);
    Shortcuts.CELLS[hash & (Shortcuts.CELLS.length - 1)] = cell;
    return cell;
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
