package bench.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the selected benchmarks. Tables go to standard output, and progress to standard error. */
@Command(
    name = "java -jar refscope-benchmarks.jar",
    description = "Compares Refscope with Netty's detectors and prints Markdown tables.",
    sortOptions = false)
public final class Main implements Callable<Integer> {
  private static final List<Section> SECTIONS =
      List.of(
          new Section("server", ServerThroughput::measure),
          new Section("startup", StartUp::measure),
          new Section("live", LiveHeap::measure),
          new Section("commands", CommandTimes::measure));

  @Mixin Plan plan = new Plan();

  @Option(names = "--list", description = "Lists the workloads.")
  boolean list;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this text.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Main())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  System.err.println(failure.getMessage());
                  return 1;
                })
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, ClassNotFoundException {
    List<Microbenchmark> benchmarks = Microbenchmark.all();
    List<String> names =
        Stream.concat(
                benchmarks.stream().map(Microbenchmark::name), SECTIONS.stream().map(Section::name))
            .toList();
    if (list) {
      names.forEach(System.out::println);
      return 0;
    }
    check(names);
    OperationCosts costs = new OperationCosts();
    try {
      for (Microbenchmark benchmark : benchmarks) {
        if (plan.selects(benchmark.name())) {
          benchmark
              .measure(plan)
              .forEach((name, nanos) -> costs.add(name, benchmark.category(), nanos));
        }
      }
    } finally {
      costs.print();
    }
    for (Section section : SECTIONS) {
      if (plan.selects(section.name())) {
        System.err.println("Measuring " + section.name());
        section.measurement().measure(plan);
      }
    }
    return 0;
  }

  private void check(List<String> names) {
    for (String prefix : plan.workloads) {
      if (names.stream().noneMatch(name -> Plan.matches(prefix, name))) {
        throw new IllegalArgumentException(
            "No workload starts with " + prefix + ". Choose from " + names);
      }
    }
    if (plan.rounds < 1 || plan.millis < 1) {
      throw new IllegalArgumentException("--rounds and --millis must be at least 1");
    }
    if (!Files.isDirectory(plan.jdk.resolve("bin"))) {
      throw new IllegalArgumentException("No JDK at " + plan.jdk);
    }
    if (plan.variants.stream().anyMatch(Variant::isRefscope) && !Files.isRegularFile(plan.agent)) {
      throw new IllegalArgumentException("No agent at " + plan.agent + ". Run mvn package first.");
    }
  }

  /** A table whose figures come from whole programs, not from JMH. */
  private record Section(String name, Measurement measurement) {}

  private interface Measurement {
    void measure(Plan plan) throws IOException;
  }
}
