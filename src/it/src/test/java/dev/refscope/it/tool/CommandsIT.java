package dev.refscope.it.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import workload.OneLeak;
import workload.Page;

class CommandsIT {
  private final Tool tool = new Tool(Jdk.current());

  @OnEachJdk
  void attachScanAndDetach(Jdk jdk) throws IOException {
    try (Fork service = Service.start(Jvm.on(jdk))) {
      tool.expectError("attach it first", "scan", service);
      tool.expectError("did you mean 'interval'?", "attach", service, "intervl=1s");
      tool.expectError("did you mean 'interval'?", "attach", service, "--", "intervl=1s");
      assertThat(tool.expect(0, "attach", service, "--help").out()).contains("NAME=VALUE");
      tool.expect(0, "attach", service, "interval=1h", "jfr=own.jfr");
      assertThat(tool.expect(0, "attach", service, "interval=1s").err())
          .contains("already running");
      assertThat(tool.expect(0, "scan", service).out()).startsWith("no findings");

      Service.leak(service);
      assertThat(tool.expect(1, "scan", service).out())
          .startsWith("leak: 10 x Page")
          .contains("OneLeak.store")
          .doesNotContain("\033");
      assertThat(tool.expect(1, "status", service).out()).contains("interval=1h", "1 leak");
      Files.writeString(tool.file("known.txt"), "class workload.Page");
      assertThat(tool.expect(0, "scan", service, "--suppress", "known.txt", "--format=json").out())
          .contains("\"suppressed\": 1");

      assertThat(tool.expect(0, "detach", service).out()).contains("OneLeak.store");
      tool.expectError("attach it first", "detach", service);
      assertThat(tool.expect(1, "report", "own.jfr").out()).contains("OneLeak.store");
      Service.leak(service);
    }
  }

  /** Both pages predate the attach. One is released as it should be, and one twice. */
  static final class OldObjects {
    public static void main(String[] args) throws IOException {
      Page healthy = new Page(1);
      Page victim = new Page(1);
      healthy.retain();
      System.out.println("ready");
      System.in.read();
      finish(healthy);
      finish(healthy);
      finish(victim);
      cleanUp(victim);
      new CompletableFuture<>().join();
    }

    static void finish(Page page) {
      page.release();
    }

    static void cleanUp(Page page) {
      try {
        page.release();
      } catch (IllegalStateException e) {
        System.out.println("swallowed");
      }
    }
  }

  @OnEachJdk
  void anOverReleaseOfAnObjectOlderThanTheAttachShowsTheEarlierRelease(Jdk jdk) {
    try (Fork old = Service.ready(Jvm.on(jdk).start(Program.of(OldObjects.class)))) {
      tool.expect(0, "attach", old);
      old.send("");
      old.awaitOutput("swallowed");
      assertThat(tool.expect(1, "scan", old).out())
          .containsSubsequence("older than the agent", "OldObjects.finish", "OldObjects.cleanUp")
          .containsPattern("(?m)^1 over-release \\(1 object\\);");
    }
  }

  @Test
  void findsAJvmByItsMainClass() throws IOException {
    String name = "Main" + UUID.randomUUID().toString().replace("-", "");
    Program program =
        Program.compile(
            Files.writeString(
                tool.file(name + ".java"),
                "package shop;\nclass %s { public static void main(String[] a) throws Exception {"
                        .formatted(name)
                    + " System.out.println(\"ready\"); System.in.read(); } }"));
    try (Fork first = Service.ready(Jvm.on(Jdk.current()).start(program))) {
      assertThat(tool.expect(0, "attach", name).err()).contains("JVM " + first.pid());
      assertThat(tool.expect(0, "list").out()).containsPattern(first.pid() + " +shop." + name);
      try (Fork second = Service.ready(Jvm.on(Jdk.current()).start(program))) {
        tool.expectError("" + second.pid(), "status", "shop." + name);
      }
    }
    tool.expectError("no JVM has the main class", "status", name);
  }

  @OnEachJdk
  @DisabledOnOs(OS.WINDOWS)
  void watchAttachesAndEndsOnASignalWithWhatWasFound(Jdk jdk) {
    try (Fork service = Service.start(Jvm.on(jdk));
        Fork watch = tool.start("watch", service, "interval=100ms")) {
      watch.awaitOutput("watching");
      Service.leak(service);
      tool.expect(1, "scan", service);
      watch.awaitOutput("OneLeak.store");
      Outcome outcome = watch.terminate();

      assertThat(outcome.status()).isEqualTo(1);
      assertThat(outcome.out()).containsOnlyOnce("leak: ").contains("1 leak (10 objects)");
      tool.expectError("attach it first", "status", service);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void watchEndsWithTheJvmAndHasItsScanAtExit() {
    try (Fork service = Service.start(Jvm.on(Jdk.current()).agent("interval=1h"));
        Fork watch = tool.start("watch", service)) {
      watch.awaitOutput("watching");
      service.terminate();
      Outcome outcome = watch.awaitExit();

      assertThat(outcome.status()).isEqualTo(1);
      assertThat(outcome.out()).contains("OneLeak.store");
    }
  }

  @OnEachJdk
  void aRecordingThatJcmdStartsLaterHasTheEarlierFindingsEvenAfterDetach(Jdk jdk) {
    Path file = tool.file("late.jfr");
    try (Fork service = Service.start(Jvm.on(jdk).agent())) {
      tool.expect(1, "scan", service);
      jcmd(
          jdk,
          service,
          "JFR.start name=late settings=" + Build.root().resolve("docs/refscope.jfc"));
      tool.expect(0, "detach", service);
      tool.expect(0, "attach", service);
      Service.leak(service);
      tool.expect(1, "scan", service);
      jcmd(jdk, service, "JFR.dump name=late filename=" + file);
      assertThat(service.output()).doesNotContain("[jfr", "Exception");
    }
    assertThat(tool.expect(1, "report", file).out()).contains("20 x Page");
  }

  /** The scans repeat a site's name in one chunk, and the exit thread writes it in the next. */
  @OnEachJdk
  @DisabledOnOs(OS.WINDOWS)
  void textsSurviveTheEndOfAChunk(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent("interval=1h,jfr=own.jfr");
    try (Fork service = Service.start(jvm)) {
      for (int scan = 0; scan < 3; scan++) {
        tool.expect(1, "scan", service);
      }
      jcmd(jdk, service, "JFR.dump name=Refscope filename=early.jfr");
      service.terminate();
    }
    assertThat(Events.read(jvm.folder().resolve("own.jfr")).ofKind("Census"))
        .hasSizeGreaterThan(2)
        .allMatch(row -> row.text("bornAt").contains("OneLeak"));
  }

  @OnEachJdk
  void theAgentsClassesUnloadAfterAScanThatFoundSomething(Jdk jdk) {
    try (Fork service = Service.start(Jvm.on(jdk).flags("-XX:SoftRefLRUPolicyMSPerMB=0"))) {
      tool.findsTheLeakIn(service, service.pid());
      jcmd(jdk, service, "GC.run");
      jcmd(jdk, service, "GC.run");
      assertThat(jcmd(jdk, service, "VM.classloader_stats"))
          .contains("AppClassLoader")
          .doesNotContain("IsolatedLoader");
    }
  }

  private String jcmd(Jdk jdk, Fork target, String command) {
    return Fork.run(tool.file("."), List.of(jdk.tool("jcmd"), "" + target.pid(), command))
        .succeeded()
        .out();
  }

  @Test
  void reportMergesJvmsIntoEachFormat() throws IOException {
    for (String name : List.of("a.jfr", "b.jfr")) {
      Jvm.on(Jdk.current()).agent("jfr=" + tool.file(name)).run(Program.of(OneLeak.class));
    }
    assertThat(tool.expect(1, "report", "a.jfr", "b.jfr").out())
        .contains("20 x Page", "in 2 of 2 JVMs");
    assertThat(tool.expect(1, "report", "a.jfr", "b.jfr", "-f", "json").out())
        .contains("\"jvms\": 2");
    assertThat(tool.expect(1, "report", "a.jfr", "--output", "leaks.html").out()).isEmpty();
    assertThat(tool.file("leaks.html")).content().startsWith("<!DOCTYPE html>").contains("store");

    tool.expectError("it is also an input", "report", "a.jfr", "--output", "./a.jfr");
    tool.expectError("c.jfr does not exist", "report", "a.jfr", "c.jfr", "-o", "leaks.html");
    assertThat(tool.file("leaks.html")).content().contains("store");
    tool.expectError("did you mean 'report'?", "reprot", "a.jfr");
  }
}
