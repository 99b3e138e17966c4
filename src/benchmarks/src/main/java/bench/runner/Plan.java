package bench.runner;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the command line asks for. */
final class Plan {
  static final Path BENCHMARKS_JAR =
      Path.of(System.getProperty("java.class.path")).toAbsolutePath();

  @Parameters(
      paramLabel = "WORKLOAD",
      description = "The start of a name that --list shows, in any case. Default: all.")
  List<String> workloads = new ArrayList<>();

  @Option(
      names = {"-v", "--variants"},
      split = ",",
      description = "Some of ${COMPLETION-CANDIDATES}. Default: all.")
  Set<Variant> variants = EnumSet.allOf(Variant.class);

  @Option(
      names = {"-r", "--rounds"},
      description =
          "Forks of each variant; advanced, paranoid and presence get one. Default: ${DEFAULT-VALUE}.")
  int rounds = 3;

  @Option(
      names = {"-t", "--millis"},
      description =
          "The length of a warm-up iteration; a measured one takes a quarter. Default: ${DEFAULT-VALUE}.")
  int millis = 150;

  @Option(names = "--jdk", description = "The JDK to measure. Default: this one.")
  Path jdk = Path.of(System.getProperty("java.home"));

  @Option(names = "--agent", description = "The agent jar. Default: the one built beside this jar.")
  Path agent =
      BENCHMARKS_JAR.resolveSibling("../../../agent/target/refscope-agent.jar").normalize();

  @Option(names = "--jvm-arg", description = "One more argument for every measured JVM.")
  List<String> extraJvmArguments = new ArrayList<>();

  boolean selects(String name) {
    return workloads.isEmpty() || workloads.stream().anyMatch(prefix -> matches(prefix, name));
  }

  static boolean matches(String prefix, String name) {
    return name.regionMatches(true, 0, prefix, 0, prefix.length());
  }

  /** The forks to make, in order. Each round starts at another variant, to spread any drift. */
  List<Variant> interleave(Set<Variant> applicable) {
    List<Variant> forks = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      List<Variant> inRound = new ArrayList<>(variants);
      inRound.retainAll(applicable);
      if (round > 0) {
        inRound.removeIf(variant -> !variant.needsPrecision());
      }
      Collections.rotate(inRound, round);
      forks.addAll(inRound);
    }
    return forks;
  }

  String java() {
    return jdk.resolve("bin/java").toString();
  }
}
