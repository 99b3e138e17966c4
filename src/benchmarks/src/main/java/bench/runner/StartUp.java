package bench.runner;

import bench.programs.LargeApplication;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The time from launch until a large Netty application has served a request and loaded. */
final class StartUp {
  private static final String NONE = "No agent";
  private static final String STOCK = "Stock Byte Buddy AgentBuilder";
  private static final String REFSCOPE = "Refscope";

  private StartUp() {}

  static void measure(Plan plan) throws IOException {
    Samples<String> millis = new Samples<>();
    try (Fork calibration = new Fork(plan, Variant.NONE)) {
      Path classes = ClassList.write(calibration);
      for (int round = 0; round < plan.rounds; round++) {
        millis.add(NONE, time(plan, Variant.NONE, classes));
        millis.add(STOCK, time(plan, Variant.NONE, classes, "-javaagent:" + Plan.BENCHMARKS_JAR));
        millis.add(REFSCOPE, time(plan, Variant.AGENT, classes));
      }
    }
    Table table =
        new Table(
            "Start-up with " + ClassList.SIZE + " classes",
            "Variant",
            "ms",
            "Added ms",
            "Added / stock's",
            "Target");
    double stock = millis.median(STOCK) - millis.median(NONE);
    double added = millis.median(REFSCOPE) - millis.median(NONE);
    table.add(NONE, millis.describe(NONE), "", "", "");
    table.add(STOCK, millis.describe(STOCK), Table.number(stock), "", "");
    table.add(
        REFSCOPE,
        millis.describe(REFSCOPE),
        Table.number(added),
        Table.ratio(added / stock),
        Table.verdict("a third of stock", added, stock / 3));
    table.print();
  }

  private static double time(Plan plan, Variant variant, Path classes, String... moreArguments)
      throws IOException {
    try (Fork fork = new Fork(plan, variant)) {
      List<String> arguments = fork.jvmArguments(Fork.AGENT_OPTIONS);
      arguments.addAll(List.of(moreArguments));
      long start = System.nanoTime();
      try (Program application = new Program(fork, arguments, LargeApplication.class, classes)) {
        long unloadable = application.awaitPause();
        double millis = (System.nanoTime() - start) / 1e6;
        if (unloadable > 0) {
          throw fork.failure(unloadable + " classes did not load");
        }
        application.finish();
        return millis;
      }
    }
  }
}
