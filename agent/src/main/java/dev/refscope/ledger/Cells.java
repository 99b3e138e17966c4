package dev.refscope.ledger;

import dev.refscope.hooks.Shortcuts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An identity table of {@link Cell}s. Reading takes no lock. */
final class Cells {
  private static final int SEGMENT_BITS = 6;
  private static final int LEAST_SIZE = 64;
  private static final Cells[] SEGMENTS = new Cells[1 << SEGMENT_BITS];

  static {
    for (int i = 0; i < SEGMENTS.length; i++) {
      SEGMENTS[i] = new Cells();
    }
  }

  /** Open addressing. A table is only added to, and is replaced when it is half full. */
  private volatile @Nullable Cell[] table = new Cell[LEAST_SIZE];

  private int used;

  private Cells() {}

  static Cell of(Object object) {
    return Shortcuts.recentCell(object) instanceof Cell recent ? recent : search(object);
  }

  private static Cell search(Object object) {
    int hash = System.identityHashCode(object);
    Cells segment = SEGMENTS[hash & ((1 << SEGMENT_BITS) - 1)];
    Cell cell = find(segment.table, object, hash);
    cell = cell != null ? cell : segment.add(object, hash);
    Shortcuts.rememberCell(hash, cell);
    return cell;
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

  private synchronized Cell add(Object object, int hash) {
    Cell cell = find(table, object, hash);
    if (cell == null) {
      if (used >= table.length / 2) {
        rebuild(remaining());
      }
      cell = new Cell(object, hash);
      put(table, cell);
      used++;
    }
    return cell;
  }

  private synchronized void shrink() {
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
