package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.LinkEverything;

/** Whole libraries, woven as if they were the application, still pass the verifier. */
class WeavingIT {
  static Stream<Arguments> libraries() {
    List<Library> libraries =
        new ArrayList<>(
            List.of(
                new Library("io.netty:netty-codec-http2:4.2.21.Final", "io.netty"),
                new Library(Workloads.LUCENE, "org.apache.lucene"),
                new Library("com.google.guava:guava:33.8.0-jre", "com.google"),
                new Library("io.ktor:ktor-server-netty-jvm:3.6.1", "io.ktor+kotlinx+kotlin")));
    if (Scale.pick(false, true)) {
      libraries.add(new Library("io.netty:netty-all:4.2.21.Final", "io.netty"));
      libraries.add(new Library("io.netty:netty-codec-http2:4.1.141.Final", "io.netty"));
      libraries.add(new Library("io.projectreactor.netty:reactor-netty-http:1.4.0", "reactor"));
      libraries.add(new Library("io.grpc:grpc-netty-shaded:1.85.1", "io.grpc"));
      libraries.add(new Library("org.eclipse.jetty:jetty-server:12.1.15", "org.eclipse.jetty"));
      libraries.add(new Library("org.apache.arrow:arrow-vector:19.0.0", "org.apache.arrow"));
    }
    return Workloads.onEachJdk(libraries.toArray());
  }

  @ParameterizedTest
  @MethodSource("libraries")
  void everyClassPassesTheVerifier(Jdk jdk, Library library) throws IOException {
    Program program = Program.of(LinkEverything.class, library.artifact());
    Outcome alone = Workloads.finish(Jvm.on(jdk).flags(observer()), program);
    Jvm jvm = Jvm.on(jdk);
    Files.copy(
        Build.module().resolve("src/test/programs/pretend.profile"),
        jvm.folder().resolve("pretend.profile"));
    jvm.agent("profile=pretend.profile,app=" + library.packages()).flags(observer());
    Outcome outcome = Workloads.finish(jvm, program);

    // Some classes need an optional library, and fail with no agent too.
    assertThat(lines(outcome, "failed ")).containsExactlyElementsOf(lines(alone, "failed "));
    Verdicts.assertNoTrouble(outcome);
    assertThat(lines(alone, "woven ")).isEmpty();
    for (String each : library.packages().split("\\+")) {
      int woven = lines(outcome, "woven " + each + ".").size();
      System.out.printf(
          "%s on %s: %d classes of %s were woven%n", library.artifact(), jdk, woven, each);
      assertThat(woven).as("woven classes of " + each).isGreaterThan(40);
    }
  }

  private static List<String> lines(Outcome outcome, String prefix) {
    return outcome.out().lines().filter(line -> line.startsWith(prefix)).toList();
  }

  /** The flag that makes the program an agent too, so that it sees the classes as defined. */
  private static String observer() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", LinkEverything.class.getName());
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    Path jar = Build.scratch("observer").resolve("observer.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return "-javaagent:" + jar;
  }

  record Library(String artifact, String packages) {}
}
