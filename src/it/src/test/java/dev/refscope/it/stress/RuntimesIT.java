package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.FullDisk;
import workload.OneLeak;

/** The same leak is found on every collector, on a cut-down runtime, and however the JVM ends. */
class RuntimesIT {
  private static final Program LEAKY = Program.of(OneLeak.class);
  private static final String SUSPECT = "OneLeak.store";

  static Stream<Arguments> collectors() {
    return Workloads.onEachJdk(
        "-XX:+UseG1GC",
        "-XX:+UseZGC",
        "-XX:+UseParallelGC",
        "-XX:+UseSerialGC",
        "-XX:+UseG1GC -XX:+DisableExplicitGC",
        "-XX:+UseSerialGC -XX:+DisableExplicitGC");
  }

  static Stream<Arguments> modulesWithoutJfr() {
    return Workloads.onEachJdk("java.se,jdk.management", "java.instrument");
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void onEachCollector(Jdk jdk, String flags) {
    Jvm jvm = Jvm.on(jdk).flags("-Xmx128m").flags(flags.split(" ")).agent().recorded();
    Outcome outcome = jvm.run(LEAKY).succeeded();

    assertThat(Verdicts.assertOneLeak(jvm.events(), outcome, SUSPECT).number("objects"))
        .isEqualTo(10);
  }

  @ParameterizedTest
  @MethodSource("modulesWithoutJfr")
  void onARuntimeWithoutJfr(Jdk jdk, String modules) {
    Outcome outcome = Jvm.on(jdk).flags("--limit-modules", modules).agent().run(LEAKY).succeeded();

    assertThat(outcome.out()).isEqualToIgnoringNewLines("finished");
    Verdicts.assertLeakOnConsole(outcome, SUSPECT);
  }

  @OnEachJdk
  void withTheAnnotationsAtCompileTimeOnly(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent().recorded();
    Outcome outcome =
        jvm.run(new Program(LEAKY.mainClass(), List.of(Build.testClasses()))).succeeded();

    Verdicts.assertOneLeak(jvm.events(), outcome, SUSPECT);
  }

  @OnEachJdk
  @DisabledOnOs(OS.WINDOWS)
  void onSigterm(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent("interval=10m,jfr=own.jfr");
    try (Fork fork = jvm.start(LEAKY, "wait")) {
      fork.awaitOutput("^finished");
      Outcome outcome = fork.terminate();

      assertThat(outcome.status()).isEqualTo(128 + 15);
      Verdicts.assertLeakOnConsole(outcome, SUSPECT);
      Verdicts.assertOneLeak(Events.read(jvm.folder().resolve("own.jfr")), outcome, SUSPECT);
      List<String> print = List.of(jdk.tool("jfr"), "print", "own.jfr");
      assertThat(Fork.run(jvm.folder(), print).succeeded().out())
          .contains("refscope.Leak", "refscope.Birth", SUSPECT);
    }
  }

  /** The disk is memory that only the forked JVM sees. It holds the temporary files too. */
  @OnEachJdk
  @EnabledOnOs(OS.LINUX)
  void whenTheDiskOfTheRecordingFillsUp(Jdk jdk) throws IOException {
    Path folder = Build.scratch("full-disk");
    Files.createDirectory(folder.resolve("disk"));
    assumeTrue(withSmallDisk(folder, "true").status() == 0, "needs a mount namespace");

    Outcome outcome =
        withSmallDisk(
                folder,
                jdk.tool("java"),
                "-javaagent:" + Build.agentJar() + "=interval=100ms,jfr=disk/own.jfr",
                "-Djava.io.tmpdir=disk",
                "-cp",
                Build.testClasses() + File.pathSeparator + Build.apiJar(),
                FullDisk.class.getName(),
                "disk")
            .succeeded();

    assertThat(outcome.out().lines()).containsExactly("the disk is full", "finished");
    Verdicts.assertLeakOnConsole(outcome, SUSPECT);
    assertThat(outcome.err().lines().filter(line -> line.contains("cannot write")))
        .as(outcome::err)
        .hasSize(1);
  }

  private static Outcome withSmallDisk(Path folder, String... command) {
    String mount = "mount -t tmpfs -o size=16m tmpfs disk && exec \"$@\"";
    List<String> all = new ArrayList<>(List.of("env", "unshare", "--map-root-user", "--mount"));
    all.addAll(List.of("sh", "-c", mount, "sh"));
    all.addAll(List.of(command));
    return Fork.run(folder, all);
  }
}
