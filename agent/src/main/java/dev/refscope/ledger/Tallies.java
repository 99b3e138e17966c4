package dev.refscope.ledger;

import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The history of a life that is too long or too shared for a trail: how often each step followed
 * each other. A thread writes only its own sheet, so no step is lost to a race.
 */
final class Tallies {
  private static final int MAX_SHEETS = 16;
  private static final int PLACES = 2 * MAX_SHEETS;
  private static final int MAX_PAIRS = 512;

  /** Sheets for all lives together; past that, a life keeps only its trail. */
  private static final AtomicLong SHEETS_LEFT =
      new AtomicLong(Runtime.getRuntime().maxMemory() / 32 / 512);

  /** Open addressing by thread id. */
  private final @Nullable Sheet[] sheets = new Sheet[PLACES];

  private final List<Sheet> inOrder = new ArrayList<>(2);
  private @Nullable Sheet common;

  /** The last step of the threads that share the common sheet, by their ids. */
  private int @Nullable [] lastInCommon;

  private boolean closed;

  void add(int step, long threadId) {
    if (!addIfKnown(step, threadId)) {
      addWithoutSheet(step, threadId);
    }
  }

  /** Counts a step if this thread has a sheet, and says whether it has. */
  boolean addIfKnown(int step, long threadId) {
    Sheet sheet = sheetOf(threadId);
    if (sheet != null) {
      sheet.add(step);
    }
    return sheet != null;
  }

  /** The last step on this thread, or 0. */
  int last(long threadId) {
    Sheet sheet = sheetOf(threadId);
    int[] lasts = lastInCommon;
    return sheet != null
        ? sheet.last
        : lasts == null ? 0 : lasts[(int) threadId & (lasts.length - 1)];
  }

  private @Nullable Sheet sheetOf(long threadId) {
    for (int probe = 0; probe < PLACES; probe++) {
      Sheet sheet = sheets[((int) threadId + probe) & (PLACES - 1)];
      if (sheet == null || sheet.threadId == threadId) {
        return sheet;
      }
    }
    return null;
  }

  private synchronized void addWithoutSheet(int step, long threadId) {
    if (inOrder.size() < MAX_SHEETS) {
      if (!closed && SHEETS_LEFT.get() <= 0) {
        return;
      }
      SHEETS_LEFT.addAndGet(closed ? 0 : -1);
      int place = (int) threadId;
      while (sheets[place & (PLACES - 1)] != null) {
        place++;
      }
      Sheet sheet = new Sheet(threadId, Lanes.threadStep());
      sheets[place & (PLACES - 1)] = sheet;
      inOrder.add(sheet);
      sheet.add(step);
      return;
    }
    if (common == null || lastInCommon == null) {
      common = new Sheet(-1, Lanes.threadStep());
      lastInCommon = new int[256];
    }
    int place = (int) threadId & (lastInCommon.length - 1);
    common.last = lastInCommon[place] == 0 ? common.threadStep : lastInCommon[place];
    lastInCommon[place] = step;
    common.add(step);
  }

  synchronized void close() {
    SHEETS_LEFT.addAndGet(closed ? 0 : inOrder.size());
    closed = true;
  }

  synchronized List<Evidence.Tally> snapshot() {
    List<Evidence.Tally> tallies = new ArrayList<>();
    for (Sheet sheet : inOrder) {
      sheet.addTo(tallies);
    }
    if (common != null) {
      common.addTo(tallies);
    }
    return tallies;
  }

  private static final class Sheet {
    private static final int WIDTH = 4;

    final long threadId;
    final int threadStep;
    int last;

    /** Open addressing; each place is a pair of steps, its count, and the order it came in. */
    private long[] table = new long[WIDTH * 8];

    private int pairs;

    Sheet(long threadId, int threadStep) {
      this.threadId = threadId;
      this.threadStep = threadStep;
      this.last = threadStep;
    }

    void add(int step) {
      long pair = (long) last << 32 | step;
      last = step;
      int place = place(table, pair);
      if (table[place] == pair) {
        table[place + 1]++;
      } else if (pairs < MAX_PAIRS) {
        addPair(pair);
      }
    }

    private static int place(long[] table, long pair) {
      int mask = table.length / WIDTH - 1;
      int slot = (int) ((pair * 0x9E3779B97F4A7C15L) >>> 40) & mask;
      while (table[WIDTH * slot] != pair && table[WIDTH * slot] != 0) {
        slot = (slot + 1) & mask;
      }
      return WIDTH * slot;
    }

    private void addPair(long pair) {
      if (++pairs * 2 * WIDTH > table.length) {
        long[] grown = new long[2 * table.length];
        for (int place = 0; place < table.length; place += WIDTH) {
          if (table[place] != 0) {
            System.arraycopy(table, place, grown, place(grown, table[place]), WIDTH);
          }
        }
        table = grown;
      }
      int place = place(table, pair);
      table[place + 1] = 1;
      table[place + 2] = pairs;
      table[place] = pair;
    }

    void addTo(List<Evidence.Tally> tallies) {
      long[] seen = table;
      String thread = Steps.threadName(Objects.requireNonNull(Steps.find(threadStep)));
      Map<Long, Evidence.Tally> sorted = new TreeMap<>();
      for (int place = 0; place < seen.length; place += WIDTH) {
        Step before = Steps.find((int) (seen[place] >>> 32));
        Step step = Steps.find((int) seen[place]);
        if (before != null && step != null) {
          sorted.put(seen[place + 2], new Evidence.Tally(before, step, thread, seen[place + 1]));
        }
      }
      tallies.addAll(sorted.values());
    }
  }
}
