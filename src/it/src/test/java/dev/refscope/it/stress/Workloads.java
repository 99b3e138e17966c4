package dev.refscope.it.stress;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Libraries;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The programs under stress, and the libraries that they use. */
final class Workloads {
  static final String NETTY = "io.netty:netty-codec-http:4.2.21.Final";
  static final String NETTY_4_1 = "io.netty:netty-codec-http:4.1.141.Final";
  static final String LUCENE = "org.apache.lucene:lucene-core:9.12.3";
  static final String QUIET_LOG = "org.slf4j:slf4j-nop:2.0.17";
  static final String ARROW_OPENS = "--add-opens=java.base/java.nio=ALL-UNNAMED";

  private static final Map<List<Object>, Program> COMPILED = new ConcurrentHashMap<>();

  private Workloads() {}

  /** A program from src/test/programs, whose libraries the tests are not compiled against. */
  static Program compile(String name, String... libraries) {
    Path source = Build.module().resolve("src/test/programs/workload/" + name + ".java");
    return COMPILED.computeIfAbsent(
        List.of(name, List.of(libraries)), key -> Program.compile(source, libraries));
  }

  /** The jar of an artifact that has no dependencies, or whose own jar alone is wanted. */
  static Path jar(String coordinates) {
    return Libraries.classPath(List.of(coordinates)).get(0);
  }

  static Outcome finish(Jvm jvm, Program program, Object... arguments) {
    try (Fork fork =
        jvm.start(program, Stream.of(arguments).map(String::valueOf).toArray(String[]::new))) {
      return fork.awaitExit(Scale.PATIENCE).succeeded();
    }
  }

  /** Every JDK with each of these values, for a parameterized test. */
  static Stream<Arguments> onEachJdk(Object... values) {
    return Jdk.all().stream()
        .flatMap(jdk -> Stream.of(values).map(value -> Arguments.of(jdk, value)));
  }
}
