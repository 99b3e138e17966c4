package bench.runner;

import bench.Workload;
import bench.Workload.Category;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** One JMH benchmark method. */
record Microbenchmark(String fullName, Category category, int warmUps) {
  private static final int DEFAULT_WARM_UPS = 6;
  private static final int MEASUREMENTS = 30;
  private static final int MEASUREMENTS_PER_WARM_UP = 4;

  /**
   * A virtual core runs at half speed whenever a neighbour uses its twin, often for most of a
   * second. So a fork's figure is this percentile of many short iterations, and not their middle.
   */
  private static final int UNDISTURBED = 10;

  /** A median above that by more than this factor means that few iterations were undisturbed. */
  private static final double STEADY = 1.2;

  static List<Microbenchmark> all() throws ClassNotFoundException {
    List<Microbenchmark> all = new ArrayList<>();
    OutputFormat silent = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT);
    for (BenchmarkListEntry entry : BenchmarkList.defaultList().getAll(silent, List.of())) {
      all.add(
          new Microbenchmark(
              entry.getUsername(),
              categoryOf(entry),
              entry.getWarmupIterations().orElse(DEFAULT_WARM_UPS)));
    }
    all.sort(Comparator.comparing(Microbenchmark::category).thenComparing(Microbenchmark::name));
    return all;
  }

  private static Category categoryOf(BenchmarkListEntry entry) throws ClassNotFoundException {
    Class<?> type = Class.forName(entry.getUserClassQName());
    return Stream.concat(
            Stream.of(type.getMethods())
                .filter(method -> entry.getUsername().endsWith("." + method.getName()))
                .map(method -> method.getAnnotation(Workload.class)),
            Stream.ofNullable(type.getAnnotation(Workload.class)))
        .filter(Objects::nonNull)
        .map(Workload::value)
        .findFirst()
        .orElse(Category.ANNOTATED);
  }

  String name() {
    return fullName.substring(Workload.class.getPackageName().length() + 1);
  }

  /** Nanoseconds per operation, for each combination of the benchmark's parameters. */
  Map<String, Samples<Variant>> measure(Plan plan) throws IOException {
    Map<String, Samples<Variant>> byName = new LinkedHashMap<>();
    for (Variant variant : plan.interleave(variants())) {
      try (Fork fork = new Fork(plan, variant)) {
        for (RunResult result : run(fork)) {
          String name = nameWithParameters(result.getParams());
          Statistics iterations = result.getPrimaryResult().getStatistics();
          double nanos = iterations.getPercentile(UNDISTURBED);
          String warning =
              iterations.getPercentile(50) > STEADY * nanos
                  ? ", unsteady: raise --millis, or use an idle machine"
                  : "";
          System.err.println(
              name + ", " + variant.label + ": " + Table.number(nanos) + " ns" + warning);
          byName.computeIfAbsent(name, unused -> new Samples<>()).add(variant, nanos);
        }
        fork.requireTracking();
      }
    }
    return byName;
  }

  private Set<Variant> variants() {
    return switch (category) {
      case HEADLINE, POOLED, UNPOOLED -> EnumSet.allOf(Variant.class);
      case UNCOUNTED, ANNOTATED -> EnumSet.of(Variant.NONE, Variant.AGENT, Variant.LATE);
      case YARDSTICK -> EnumSet.of(Variant.NONE);
    };
  }

  private String nameWithParameters(BenchmarkParams parameters) {
    return parameters.getParamsKeys().stream()
        .map(key -> " " + key + "=" + parameters.getParam(key))
        .collect(Collectors.joining("", name(), ""));
  }

  private Collection<RunResult> run(Fork fork) throws IOException {
    boolean late = fork.variant == Variant.LATE;
    List<String> arguments = fork.jvmArguments(Fork.AGENT_OPTIONS);
    arguments.add("-Djmh.executor=CUSTOM");
    arguments.add("-Djmh.executor.class=" + NettyThreads.class.getName());
    if (late) {
      arguments.add("-D" + ForkSteps.ATTACH + "=" + fork.plan.agent);
    }
    TimeValue iteration = TimeValue.milliseconds(fork.plan.millis);
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(fullName) + "$")
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .warmupIterations(late ? warmUps + 1 : warmUps)
            .warmupTime(iteration)
            .measurementIterations(MEASUREMENTS)
            .measurementTime(TimeValue.milliseconds(fork.plan.millis / MEASUREMENTS_PER_WARM_UP))
            .jvm(fork.plan.java())
            .jvmArgs(arguments.toArray(String[]::new))
            .addProfiler(ForkSteps.class)
            .shouldFailOnError(true)
            .output(fork.log().toString())
            .build();
    try {
      return new Runner(options).run();
    } catch (RunnerException e) {
      throw fork.failure(name() + ": " + e.getMessage());
    }
  }
}
