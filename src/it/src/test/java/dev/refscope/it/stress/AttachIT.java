package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.NettyServer;

/** Attach to a Netty server under load. The clients fail the test if any request fails. */
class AttachIT {
  private static final long REQUESTS = Scale.of("attachRequests", 1000, 20_000);

  /** The JDK makes a class for a method handle or a reflective call once it has been used often. */
  private static final int LATE_JDK_CLASSES = 30;

  static Stream<Arguments> leakingOrNot() {
    return Workloads.onEachJdk(true, false);
  }

  private static Fork server(Jdk jdk, boolean leak) {
    return Jvm.on(jdk)
        .flags("-Xmx512m", "-Dio.netty.leakDetection.level=disabled", "-Dleak=" + leak)
        .flags("-XX:+EnableDynamicAgentLoading", "-XX:SoftRefLRUPolicyMSPerMB=0")
        .start(Program.of(NettyServer.class, Workloads.NETTY));
  }

  private static Outcome tool(Jdk jdk, String command, Fork server, String... options) {
    List<String> arguments = new ArrayList<>(List.of(command, "" + server.pid()));
    arguments.addAll(List.of(options));
    long start = System.nanoTime();
    Outcome outcome = Jvm.on(jdk).runTool(arguments.toArray(String[]::new));
    System.out.println(command + " on " + jdk + ": " + millisSince(start) + " ms");
    return outcome;
  }

  private static long millisSince(long start) {
    return (System.nanoTime() - start) / 1_000_000;
  }

  @ParameterizedTest
  @MethodSource("leakingOrNot")
  void scanNamesTheHandlerOnlyIfItLeaks(Jdk jdk, boolean leak) throws InterruptedException {
    try (Fork server = server(jdk, leak);
        HttpLoad load = new HttpLoad(server)) {
      load.awaitAnswers(REQUESTS);
      tool(jdk, "attach", server).succeeded();
      serve(server);
      Outcome scan = tool(jdk, "scan", server);

      assertThat(scan.status()).as(scan::output).isEqualTo(leak ? 1 : 0);
      assertThat(scan.out())
          .containsPattern(leak ? "suspect +workload.NettyServer.reject" : "^no findings")
          .containsPattern(leak ? "(?m)^1 leak \\([^)]+\\);" : "\\d objects tracked");
      tool(jdk, "detach", server).succeeded();
      serve(server);
    }
  }

  /** The first rounds leave what cannot be unloaded: the launcher, the hook and JDK classes. */
  @OnEachJdk
  void roundsOfAttachAndDetachLeaveNothingBehind(Jdk jdk) throws InterruptedException {
    try (Fork server = server(jdk, false)) {
      for (int warmUp = Scale.pick(1, 5); warmUp > 0; warmUp--) {
        serve(server);
      }
      Footprint before = Footprint.of(jdk, server);
      long half = Scale.of("attachRounds", 4, 20) / 2;
      rounds(jdk, server, half);
      Footprint halfway = Footprint.of(jdk, server);
      rounds(jdk, server, half);
      serve(server);
      Footprint last = Footprint.of(jdk, server);
      System.out.println(jdk + ": " + List.of(before, halfway, last));

      assertThat(last.agentLoaders()).isZero();
      assertThat(last.threads()).isEqualTo(before.threads());
      assertThat(halfway.classes()).isLessThan(before.classes() + 500);
      assertThat(halfway.heapBytes()).isLessThan(before.heapBytes() + (1 << 20));
      // The JVM links the server's one lambda anew after each weaving and each restoring.
      assertThat(last.classes())
          .isLessThanOrEqualTo(halfway.classes() + 2 * half + LATE_JDK_CLASSES);
      assertThat(last.heapBytes()).isLessThan(halfway.heapBytes() + (128 << 10));
    }
  }

  private static void rounds(Jdk jdk, Fork server, long count) throws InterruptedException {
    for (int round = 0; round < count; round++) {
      try (HttpLoad load = new HttpLoad(server)) {
        tool(jdk, "attach", server, "interval=100ms").succeeded();
        load.awaitAnswers(1000);
        assertThat(tool(jdk, "detach", server).succeeded().out()).startsWith("no findings");
      }
    }
  }

  /** Returns the requests served per second. */
  private static long serve(Fork server) throws InterruptedException {
    long start = System.nanoTime();
    try (HttpLoad load = new HttpLoad(server)) {
      load.awaitAnswers(REQUESTS);
    }
    return REQUESTS * 1000 / millisSince(start);
  }

  /** Old versions of classes are counted apart: a JVM may keep them after any retransformation. */
  private record Footprint(
      long heapBytes,
      long classes,
      long oldVersions,
      long agentLoaders,
      long threads,
      long requestsPerSecond) {

    private static final Pattern CLASS_LINE =
        Pattern.compile("(?m)^[ |]*(?:(?:Hidden )?Classes: )?([\\w\\[]\\S*) *$");

    static Footprint of(Jdk jdk, Fork server) throws InterruptedException {
      long throughput = serve(server);
      jcmd(jdk, server, "GC.run");
      jcmd(jdk, server, "GC.run");
      String loaders = jcmd(jdk, server, "VM.classloader_stats");
      long heap = number(jcmd(jdk, server, "GC.class_histogram"), "Total +\\d+ +(\\d+)");
      List<String> names =
          CLASS_LINE
              .matcher(jcmd(jdk, server, "VM.classloaders show-classes=true"))
              .results()
              .map(line -> line.group(1))
              .toList();
      long classes = names.stream().distinct().count();
      assertThat(names).contains(NettyServer.class.getName());
      return new Footprint(
          heap,
          classes,
          names.size() - classes,
          loaders.lines().filter(line -> line.contains("IsolatedLoader")).count(),
          jcmd(jdk, server, "Thread.print")
              .lines()
              .filter(line -> line.matches("\".*\" #\\d+ .*") && !line.contains("CompilerThread"))
              .count(),
          throughput);
    }

    private static long number(String text, String regex) {
      return Long.parseLong(
          Pattern.compile(regex).matcher(text).results().findFirst().orElseThrow().group(1));
    }

    private static String jcmd(Jdk jdk, Fork server, String command) {
      List<String> line = List.of(jdk.tool("jcmd"), "" + server.pid(), command);
      return Fork.run(Build.module(), line).succeeded().out();
    }
  }
}
