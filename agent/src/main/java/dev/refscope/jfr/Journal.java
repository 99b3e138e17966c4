package dev.refscope.jfr;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import jdk.jfr.Event;

/** What the agent's own recording holds: each finding as it stands, and the latest of the rest. */
final class Journal {
  static final int MAX_FRAMES = 64;

  /** Events that crowd out only their own kind. Those with stacks take the most room. */
  enum Shelf {
    STATISTICS(2000),
    CENSUS(2000),
    BIRTHS(100),
    SUSPECTED_BIRTHS(200),
    POOLS(200);

    private final int capacity;

    Shelf(int capacity) {
      this.capacity = capacity;
    }
  }

  /** An event, which is made only to be written if its text is long. */
  record Entry(
      Supplier<Event> event,
      Instant start,
      long nanos,
      String threadName,
      long threadId,
      List<StackTraceElement> stack) {
    static Entry endingNow(Supplier<Event> event, long nanos, List<StackTraceElement> stack) {
      Thread thread = Thread.currentThread();
      return new Entry(
          event, Instant.now().minusNanos(nanos), nanos, thread.getName(), thread.getId(), stack);
    }
  }

  final Instant start = Instant.now();
  private final String run;
  private final Map<String, Entry> findings = new LinkedHashMap<>();
  private final Map<Shelf, Deque<Entry>> shelves = new EnumMap<>(Shelf.class);

  Journal(String run) {
    this.run = run;
  }

  synchronized void add(Finding finding) {
    finding.supersedes().forEach(findings::remove);
    findings.put(
        finding.fingerprint(),
        Entry.endingNow(() -> Events.blank(finding.kind()).describe(finding, run), 0, List.of()));
  }

  synchronized void add(Snapshot snapshot) {
    for (CensusRow row : snapshot.census()) {
      add(Shelf.CENSUS, CensusEvent.of(row, snapshot.statistics().scans(), run), 0, List.of());
    }
    add(snapshot.statistics());
  }

  void add(Statistics statistics) {
    add(Shelf.STATISTICS, StatisticsEvent.of(statistics, run), 0, List.of());
  }

  void addWithStack(Shelf shelf, Event event, long nanos) {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    // One frame too many shows that the stack is cut.
    add(shelf, event, nanos, List.of(Arrays.copyOf(stack, Math.min(stack.length, MAX_FRAMES + 1))));
  }

  private void add(Shelf shelf, Event event, long nanos, List<StackTraceElement> stack) {
    Entry entry = Entry.endingNow(() -> event, nanos, stack);
    synchronized (this) {
      Deque<Entry> entries = shelves.computeIfAbsent(shelf, added -> new ArrayDeque<>());
      if (entries.size() == shelf.capacity) {
        entries.removeFirst();
      }
      entries.add(entry);
    }
  }

  synchronized List<Entry> entries() {
    List<Entry> all = new ArrayList<>(findings.values());
    shelves.values().forEach(all::addAll);
    return all;
  }
}
