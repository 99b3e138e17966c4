package bench.runner;

import bench.programs.EchoServer;
import java.io.IOException;
import java.util.EnumSet;
import org.HdrHistogram.Histogram;

/** Requests per second and p99 of a Netty HTTP server on loopback. */
final class ServerThroughput {
  private static final long WARM_UPS = 25;
  private static final long MEASUREMENTS = 10;

  private ServerThroughput() {}

  static void measure(Plan plan) throws IOException {
    Samples<Variant> rates = new Samples<>();
    Samples<Variant> p99 = new Samples<>();
    for (Variant variant : plan.interleave(EnumSet.allOf(Variant.class))) {
      try (Fork fork = new Fork(plan, variant);
          Program server =
              new Program(fork, fork.jvmArguments(Fork.AGENT_OPTIONS), EchoServer.class)) {
        try (HttpLoad load = new HttpLoad((int) server.awaitPause())) {
          load.run(plan.millis);
          server.attachIfLate(Fork.AGENT_OPTIONS);
          load.run(WARM_UPS * plan.millis);
          long start = System.nanoTime();
          Histogram latencies = load.run(MEASUREMENTS * plan.millis);
          rates.add(variant, latencies.getTotalCount() * 1e9 / (System.nanoTime() - start));
          p99.add(variant, latencies.getValueAtPercentile(99) / 1e3);
        }
        server.finish();
      }
    }
    Table table =
        new Table(
            "HTTP server on loopback",
            "Variant",
            "Requests/s",
            "Of no detector",
            "p99, microseconds",
            "Target");
    for (Variant variant : plan.variants) {
      double share = rates.median(variant) / rates.median(Variant.NONE);
      table.add(
          variant.label,
          rates.describe(variant),
          Table.percent(share),
          p99.describe(variant),
          variant.isRefscope() ? Table.verdict("95%", 1 - share, 0.05) : "");
    }
    table.print();
  }
}
