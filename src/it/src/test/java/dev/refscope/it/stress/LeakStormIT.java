package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.LeakStorm;

/** Programs that leak far more than their heap holds run to their end, and the leak is named. */
class LeakStormIT {
  private static final long OBJECTS = Scale.of("leakedObjects", 1_000_000, 10_000_000);
  private static final int SITES_PER_CLASS = 100;

  static Stream<Arguments> objectSizes() {
    return Workloads.onEachJdk(2 << 20, 16 << 10);
  }

  @ParameterizedTest
  @MethodSource("objectSizes")
  void gigabytesOfHeapBackedObjects(Jdk jdk, int size) {
    long objects = (Scale.of("leakedMegabytes", 1024, 10_240) << 20) / size;
    Jvm jvm = inSmallHeap(jdk);
    Outcome outcome = Workloads.finish(jvm, Program.of(LeakStorm.class), objects, size);

    assertThat(outcome.out()).contains("leaked " + objects * size);
    Verdicts.assertOneLeak(jvm.events(), outcome, "LeakStorm.forget");
    Verdicts.assertNoTrouble(outcome);
  }

  @OnEachJdk
  void millionsOfObjectsFromOneSite(Jdk jdk) {
    Jvm jvm = inSmallHeap(jdk);
    Outcome outcome = Workloads.finish(jvm, Program.of(LeakStorm.class), OBJECTS, 1);

    Verdicts.assertOneLeak(jvm.events(), outcome, "LeakStorm.forget");
    Verdicts.assertNoTrouble(outcome);
    assertThat(outcome.err().lines()).hasSizeLessThan(40);
  }

  @OnEachJdk
  void millionsOfObjectsFromThousandsOfSites(Jdk jdk) throws IOException {
    int sites = (int) Scale.of("leakingSites", 1000, 10_000);
    Jvm jvm = inSmallHeap(jdk);
    Outcome outcome = Workloads.finish(jvm, manySites(sites), OBJECTS / sites);

    assertThat(jvm.events().findings())
        .as(outcome::err)
        .hasSizeGreaterThan(1)
        .allSatisfy(finding -> assertThat(finding.text("suspect")).contains(".forget"));
    assertThat(jvm.events().ofKind("Leak")).isNotEmpty();
    assertThat(Events.read(jvm.folder().resolve("own.jfr")).findings())
        .hasSameSizeAs(jvm.events().findings());
    Verdicts.assertNoTrouble(outcome);
    assertThat(outcome.err().lines().count()).as("lines on the console").isLessThan(sites);
  }

  private static Jvm inSmallHeap(Jdk jdk) {
    return Jvm.on(jdk)
        .flags("-Xmx96m", "-XX:+ExitOnOutOfMemoryError")
        .agent("jfr=own.jfr")
        .recorded();
  }

  private static Program manySites(int sites) throws IOException {
    StringBuilder classes = new StringBuilder();
    StringBuilder calls = new StringBuilder();
    for (int group = 0; group < sites / SITES_PER_CLASS; group++) {
      String body = repeat("static void forget%d() { new Ticket(); }\n");
      classes.append(
          "static class G%d {\n%s static void all() {\n%s}}\n"
              .formatted(group, body, repeat("forget%d();\n")));
      calls.append("G%d.all();\n".formatted(group));
    }
    String source =
        """
        package workload;
        public class ManySites {
          @dev.refscope.RefCounted
          static class Ticket {
            int count = 1;
            void retain() { count++; }
            void release() { count--; }
          }
          public static void main(String[] args) {
            for (int round = Integer.parseInt(args[0]); round > 0; round--) {
              %s
            }
          }
          %s
        }
        """;
    Path file = Build.scratch("source").resolve("ManySites.java");
    return Program.compile(Files.writeString(file, source.formatted(calls, classes)));
  }

  private static String repeat(String line) {
    return IntStream.range(0, SITES_PER_CLASS)
        .mapToObj(line::formatted)
        .collect(Collectors.joining());
  }
}
