package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The libraries' own tests give the same results with the agent as without. They misuse counts on
 * purpose, so findings are expected; those are left in target/scratch to be read.
 */
class PublishedSuitesIT {
  private static final List<String> TEST_TOOLS =
      List.of(
          "org.junit:junit-bom:5.14.5",
          "org.junit.jupiter:junit-jupiter:5.14.5",
          "org.junit.platform:junit-platform-launcher:1.14.5",
          "org.assertj:assertj-core:3.27.7",
          "org.hamcrest:hamcrest:3.0",
          "org.mockito:mockito-core:5.24.0",
          "ch.qos.logback:logback-classic:1.5.38",
          "org.slf4j:slf4j-api:2.0.17");
  private static final String ARROW_MEMORY = "org.apache.arrow:arrow-memory-netty:19.0.0";
  private static final String NETTY_SAMPLE =
      "AbstractReferenceCountedByteBufTest|ByteBufDerivationTest|FixedCompositeByteBufTest|UnpooledTest";

  static Stream<Arguments> suites() {
    Suite netty = new Suite("io.netty:netty-buffer:4.2.7.Final", "io.netty.buffer", NETTY_SAMPLE);
    Suite arrow =
        new Suite(
            "org.apache.arrow:arrow-vector:19.0.0",
            "org.apache.arrow",
            "TestSplitAndTransfer|TestVectorUnloadLoad",
            ARROW_MEMORY);
    if (Scale.pick(true, false)) {
      return Workloads.onEachJdk(netty, arrow);
    }
    return Workloads.onEachJdk(
        netty,
        arrow,
        new Suite("io.netty:netty-buffer:4.1.128.Final", "io.netty.buffer", ""),
        new Suite("org.apache.arrow:arrow-memory-core:19.0.0", "org.apache.arrow", ""),
        new Suite(ARROW_MEMORY, "org.apache.arrow", ""));
  }

  @ParameterizedTest
  @MethodSource("suites")
  void resultsAreTheSameWithTheAgent(Jdk jdk, Suite suite) throws IOException {
    assumeTrue(suite.artifact().contains(System.getProperty("stress.suite", "")));
    List<String> expected = suite.run(Jvm.on(jdk));
    Jvm jvm = Jvm.on(jdk).agent("app=" + suite.packageName() + ",jfr=findings.jfr");
    List<String> actual = suite.run(jvm);

    Path recording = jvm.folder().resolve("findings.jfr");
    long passed = expected.stream().filter(result -> result.startsWith("SUCCESSFUL")).count();
    System.out.printf(
        "%s on %s: %d of %d pass alone; findings in %s%n",
        suite, jdk, passed, expected.size(), recording);
    assertThat(passed).as("tests that pass without the agent").isGreaterThan(expected.size() / 2);
    assertThat(missing(actual, expected)).as("results only with the agent").isEmpty();
    assertThat(missing(expected, actual)).as("results only without the agent").isEmpty();
    assertThat(Events.read(recording).tracked()).isPositive();
  }

  private static List<String> missing(List<String> results, List<String> from) {
    Set<String> others = Set.copyOf(from);
    return results.stream().filter(result -> !others.contains(result)).toList();
  }

  /** The tests jar of an artifact, and the classes of it that make a brief run. */
  record Suite(String artifact, String packageName, String sample, String... libraries) {
    List<String> run(Jvm jvm) throws IOException {
      List<String> all = new ArrayList<>(List.of(artifact + ":tests", artifact));
      all.addAll(List.of(libraries));
      all.addAll(TEST_TOOLS);
      Program program = Workloads.compile("RunSuite", all.toArray(String[]::new));
      Path tests =
          program.classPath().stream()
              .filter(jar -> jar.toString().endsWith("-tests.jar"))
              .findFirst()
              .orElseThrow();
      String classes =
          System.getProperty("stress.classes", Scale.pick(sample, "Test\\w*|\\w*Test"));
      jvm.flags(
          "-ea",
          "-Xmx4g",
          Workloads.ARROW_OPENS,
          "-Dio.netty.noUnsafe=false",
          "-Dio.netty.tryReflectionSetAccessible=true");
      Workloads.finish(jvm, program, tests, ".*\\.(" + classes + ")", "results.txt");
      return Files.readAllLines(jvm.folder().resolve("results.txt"));
    }

    @Override
    public String toString() {
      return artifact;
    }
  }
}
