package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Correct programs on each library with a profile are tracked, and silent, under load. */
class CorrectProgramsIT {
  private static final long SECONDS = Scale.of("loadSeconds", 2, 60);

  static Stream<Arguments> jettyLines() {
    return Workloads.onEachJdk("12.0.25", "12.1.15");
  }

  static Stream<Arguments> arrowAllocators() {
    return Workloads.onEachJdk("unsafe", "netty");
  }

  @OnEachJdk
  void grpcWithCancelledCalls(Jdk jdk) {
    run(
        watched(jdk),
        Workloads.compile(
            "GrpcCalls", "io.grpc:grpc-netty-shaded:1.85.1", "io.grpc:grpc-stub:1.85.1"));
  }

  @OnEachJdk
  void reactorNetty(Jdk jdk) throws InterruptedException {
    serve(
        watched(jdk),
        Workloads.compile(
            "ReactorServer",
            "io.projectreactor.netty:reactor-netty-http:1.4.0",
            Workloads.QUIET_LOG));
  }

  @ParameterizedTest
  @MethodSource("jettyLines")
  void jetty(Jdk jdk, String version) throws InterruptedException {
    serve(
        watched(jdk),
        Workloads.compile(
            "JettyServer", "org.eclipse.jetty:jetty-server:" + version, Workloads.QUIET_LOG));
  }

  @OnEachJdk
  void luceneWithMergesAndRefreshes(Jdk jdk) {
    run(watched(jdk), Workloads.compile("LuceneIndexing", Workloads.LUCENE));
  }

  @ParameterizedTest
  @MethodSource("arrowAllocators")
  void arrowWithTransfers(Jdk jdk, String allocator) {
    run(
        watched(jdk).flags(Workloads.ARROW_OPENS, "-Dio.netty.noUnsafe=false"),
        Workloads.compile(
            "ArrowTransfers",
            "org.apache.arrow:arrow-vector:19.0.0",
            "org.apache.arrow:arrow-memory-" + allocator + ":19.0.0",
            Workloads.QUIET_LOG));
  }

  private static Jvm watched(Jdk jdk) {
    return Jvm.on(jdk).agent(Scale.interval()).recorded();
  }

  private static void run(Jvm jvm, Program program) {
    check(jvm, Workloads.finish(jvm, program, SECONDS));
  }

  private static void serve(Jvm jvm, Program program) throws InterruptedException {
    try (Fork server = jvm.start(program)) {
      try (HttpLoad load = new HttpLoad(server)) {
        Thread.sleep(1000 * SECONDS);
        load.awaitAnswers(200);
      }
      server.send("stop");
      check(jvm, server.awaitExit().succeeded());
    }
  }

  private static void check(Jvm jvm, Outcome outcome) {
    Events events = jvm.events();
    Verdicts.assertSilent(events, outcome);
    assertThat(events.tracked()).as("lives, beyond a few constants").isGreaterThan(20);
  }
}
