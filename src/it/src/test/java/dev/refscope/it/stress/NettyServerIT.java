package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.NettyServer;

/** A Netty HTTP server on loopback, under clients of which some disconnect midway. */
class NettyServerIT {
  static Stream<Arguments> nettyLines() {
    return Workloads.onEachJdk(Workloads.NETTY, Workloads.NETTY_4_1);
  }

  @ParameterizedTest
  @MethodSource("nettyLines")
  void aCorrectServerGivesNoFinding(Jdk jdk, String netty) throws InterruptedException {
    long requests = Scale.of("requests", 2000, 100_000);
    Jvm jvm = withoutNettysDetector(jdk).agent(Scale.interval()).recorded();
    try (Fork server = jvm.start(Program.of(NettyServer.class, netty))) {
      try (HttpLoad load = new HttpLoad(server)) {
        load.awaitAnswers(requests);
      }
      server.send("stop");
      Outcome outcome = server.awaitExit().succeeded();

      Verdicts.assertSilent(jvm.events(), outcome);
      assertThat(jvm.events().tracked()).isGreaterThan(requests);
    }
  }

  @ParameterizedTest
  @MethodSource("nettyLines")
  @SuppressWarnings("try")
  void aLeakIsReportedWhileTheServerRunsWithNoFullCollection(Jdk jdk, String netty)
      throws IOException {
    Jvm jvm =
        withoutNettysDetector(jdk)
            .flags("-Xms2g", "-Xmx2g", "-XX:+UseG1GC", "-Xlog:gc:file=gc.log", "-Dleak=true")
            .agent(Scale.interval())
            .recorded();
    try (Fork server = jvm.start(Program.of(NettyServer.class, netty))) {
      try (HttpLoad load = new HttpLoad(server)) {
        server.awaitOutput("(?i)^refscope: leak", Duration.ofMinutes(2));
      }
      assertThat(Files.readString(jvm.folder().resolve("gc.log")))
          .contains("Using G1")
          .doesNotContain("Pause Full", "System.gc()");
      server.send("stop");
      Outcome outcome = server.awaitExit().succeeded();

      Verdicts.assertOneLeak(jvm.events(), outcome, "NettyServer.reject");
    }
  }

  @OnEachJdk
  void memoryStaysFlatInASoak(Jdk jdk) throws InterruptedException {
    int samples = 12;
    long pauseMillis = 1000 * Scale.of("soakSeconds", 6, 600) / samples;
    List<Long> bytes = new ArrayList<>();
    Jvm jvm = withoutNettysDetector(jdk).flags("-Xmx256m").agent(Scale.interval()).recorded();
    try (Fork server = jvm.start(Program.of(NettyServer.class, Workloads.NETTY))) {
      try (HttpLoad load = new HttpLoad(server)) {
        load.awaitAnswers(1000);
        for (int sample = 0; sample < samples; sample++) {
          Thread.sleep(pauseMillis);
          server.send("memory");
          bytes.add(Long.valueOf(server.awaitOutput("^sample " + sample + ": (\\d+) ").group(1)));
        }
      }
      server.send("stop");
      Outcome outcome = server.awaitExit().succeeded();

      Verdicts.assertSilent(jvm.events(), outcome);
    }
    System.out.println("Heap in use through the soak: " + bytes);
    long afterWarmUp = Collections.max(bytes.subList(samples / 4, samples / 2));
    long atTheEnd = Collections.min(bytes.subList(samples - 2, samples));
    assertThat(atTheEnd).as("%s", bytes).isLessThan(afterWarmUp + (2 << 20));
  }

  private static Jvm withoutNettysDetector(Jdk jdk) {
    return Jvm.on(jdk).flags("-Dio.netty.leakDetection.level=disabled");
  }
}
