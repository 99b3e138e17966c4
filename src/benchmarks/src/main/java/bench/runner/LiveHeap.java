package bench.runner;

import bench.programs.LiveObjects;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;

/** What many live objects cost: the time of a scan, and the heap that the agent adds. */
final class LiveHeap {
  /** Enough for every object to have been through a scan, and for a steady scan after that. */
  private static final int SCANS = 4;

  private final Samples<Variant> heap = new Samples<>();
  private final Samples<Variant> longestScan = new Samples<>();
  private final Samples<Variant> lastScan = new Samples<>();
  private final Samples<Variant> live = new Samples<>();

  static void measure(Plan plan) throws IOException {
    Table table =
        new Table(
            "Live objects",
            "Objects",
            "Variant",
            "Seen live",
            "Longest scan, ms",
            "Last scan, ms",
            "Heap added per object, bytes",
            "Target");
    for (int objects : List.of(100_000, 1_000_000)) {
      LiveHeap result = new LiveHeap();
      for (Variant variant : plan.variants) {
        if (variant == Variant.NONE || variant.isRefscope()) {
          result.hold(plan, variant, objects);
        }
      }
      plan.variants.stream()
          .filter(Variant::isRefscope)
          .forEach(variant -> result.addRow(table, variant, objects));
    }
    table.print();
  }

  private void hold(Plan plan, Variant variant, int objects) throws IOException {
    try (Fork fork = new Fork(plan, variant)) {
      Path recording = fork.directory.resolve("scans.jfr");
      String options = Fork.AGENT_OPTIONS + ",interval=500ms,jfr=" + recording;
      try (Program program =
          new Program(
              fork,
              fork.jvmArguments(options),
              LiveObjects.class,
              objects,
              variant.isRefscope() ? SCANS : 0)) {
        program.awaitPause();
        program.attachIfLate(options);
        program.resume();
        program.awaitPause();
        Instant settled = Instant.now();
        program.resume();
        heap.add(variant, (double) program.awaitPause());
        program.finish();
        if (variant.isRefscope()) {
          addScans(variant, Fork.events(recording, "Statistics"), settled);
        }
      }
    }
  }

  /** Later scans are left out: they meet the program's own collection, or its exit. */
  private void addScans(Variant variant, List<RecordedEvent> statistics, Instant settled) {
    List<RecordedEvent> scans =
        statistics.stream()
            .filter(scan -> scan.getEndTime().isBefore(settled))
            .sorted(Comparator.comparing(RecordedEvent::getEndTime))
            .toList();
    RecordedEvent last = scans.get(scans.size() - 1);
    longestScan.add(variant, scans.stream().mapToDouble(LiveHeap::millis).max().orElseThrow());
    lastScan.add(variant, millis(last));
    live.add(variant, (double) last.getLong("live"));
  }

  private static double millis(RecordedEvent scan) {
    return scan.getDuration("scanTime").toNanos() / 1e6;
  }

  /** Costs are per object that the agent saw, so that dropping objects does not flatter it. */
  private void addRow(Table table, Variant variant, int objects) {
    double seen = live.median(variant);
    double bytes = (heap.median(variant) - heap.median(Variant.NONE)) / seen;
    table.add(
        Table.number(objects),
        variant.label,
        live.describe(variant),
        longestScan.describe(variant),
        lastScan.describe(variant),
        Table.number(bytes),
        Table.verdict("1 s per million", longestScan.median(variant), seen / 1000)
            + "; "
            + Table.verdict("128 bytes", bytes, 128));
  }
}
