package dev.refscope.it.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Processes that are hard to attach to, and those that must be left alone. */
@EnabledOnOs(OS.LINUX)
class TargetsIT {
  /** Copies the working directory to a new /tmp, and runs the service there with the arguments. */
  private static final String IN_NEW_TMP =
      "mount -t tmpfs tmpfs /tmp && cp -r . /tmp/app && chmod -R a+rX /tmp/app && cd /tmp"
          + " && exec \"$@\" -cp app "
          + Service.class.getName();

  private final Tool tool = new Tool(Jdk.current());

  @OnEachJdk
  void aRuntimeWithNothingButTheInstrumentModule(Jdk jdk) {
    Jvm bare = Jvm.on(jdk).flags("--limit-modules", "java.instrument", "-XX:-UsePerfData");
    try (Fork service = Service.start(bare)) {
      tool.expectError("lacks the module jdk.jfr", "attach", service, "jfr=a.jfr");
      new Tool(jdk).findsTheLeakIn(service, service.pid());
    }
  }

  /** The JVM has its own process ids and its own /tmp, and cannot see the agent's jar. */
  @OnEachJdk
  void aContainer(Jdk jdk) throws IOException {
    List<String> unshare =
        List.of("env", "unshare", "--map-root-user", "--mount", "--pid", "--fork", "--mount-proc");
    assumeTrue(works(unshare), "needs namespaces");
    String hide = "mount -t tmpfs tmpfs \"$0\" && ";
    String hidden = Build.agentJar().getParent().toString();
    List<String> command = joined(unshare, "sh", "-c", hide + IN_NEW_TMP, hidden, jdk.tool("java"));
    try (Fork container = Service.ready(Fork.start(Build.testClasses(), command))) {
      long pid =
          ProcessHandle.of(container.pid())
              .orElseThrow()
              .children()
              .findFirst()
              .orElseThrow()
              .pid();
      Path root = Path.of("/proc/" + pid + "/root");
      assertThat(Path.of(root + Build.agentJar().toString())).doesNotExist();

      new Tool(jdk).findsTheLeakIn(container, pid);
      tool.findsTheLeakIn(container, pid);
      assertThat(exchanges(root.resolve("tmp"))).isEmpty();
    }
  }

  @Test
  void aJvmOfAnotherUserThroughAFolderThatOnlyThatUserCanEnter() throws IOException {
    List<String> unshare = List.of("env", "unshare", "--mount");
    List<String> nobody =
        List.of("env", "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
    String java = Jdk.current().tool("java");
    assumeTrue(works(unshare) && works(joined(nobody, "test", "-x", java, "-a")), "needs root");
    List<String> command = joined(unshare, "sh", "-c", IN_NEW_TMP, "sh");
    command.addAll(joined(nobody, java));
    try (Fork service = Service.ready(Fork.start(Build.testClasses(), command))) {
      tool.findsTheLeakIn(service, service.pid());
      try (Fork watch = tool.start("watch", service)) {
        watch.awaitOutput("watching");
        Path folder = exchanges(Path.of("/proc/" + service.pid() + "/root/tmp")).get(0);
        assertThat(Files.getAttribute(folder, "unix:uid")).isEqualTo(65534);
        assertThat(Files.getPosixFilePermissions(folder))
            .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      }
    }
  }

  @Test
  void aProcessThatIsNoJvmGetsNoSignal() {
    List<String> script =
        List.of("sh", "-c", "trap 'echo signalled' QUIT; echo ready; read line; echo done");
    long pid;
    try (Fork shell = Service.ready(Fork.start(tool.file("."), script))) {
      pid = shell.pid();
      tool.expectError("is not a running HotSpot JVM", "attach", shell);
      shell.send("");
      assertThat(shell.awaitExit().succeeded().out()).isEqualTo("ready\ndone\n");
    }
    tool.expectError("there is no process " + pid, "attach", pid);
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:+DisableAttachMechanism, refuses attach",
    "-XX:-EnableDynamicAgentLoading, -XX:+EnableDynamicAgentLoading"
  })
  void aJvmThatRefusesRunsOn(String flag, String message) {
    try (Fork service = Service.start(Jvm.on(Jdk.current()).flags(flag))) {
      tool.expectError(message, "attach", service);
      Service.leak(service);
      assertThat(service.output()).doesNotContain("Full thread dump");
    }
  }

  @Test
  void aJvmThatTheWakingSignalWouldKillGetsNone() throws IOException {
    Jvm jvm = Jvm.on(Jdk.current());
    Files.writeString(jvm.folder().resolve("flags"), "-XX:+DisableAttachMechanism");
    try (Fork service = Service.start(jvm.flags("-Xrs", "-XX:-UsePerfData", "@flags"))) {
      tool.expectError("it is not listening", "attach", service);
      Service.leak(service);
    }
  }

  private static List<Path> exchanges(Path temporary) throws IOException {
    try (Stream<Path> all = Files.list(temporary)) {
      return all.filter(path -> path.getFileName().toString().startsWith("refscope-")).toList();
    }
  }

  private boolean works(List<String> wrapper) {
    return Fork.run(tool.file("."), joined(wrapper, "true")).status() == 0;
  }

  private static List<String> joined(List<String> first, String... more) {
    List<String> all = new ArrayList<>(first);
    all.addAll(List.of(more));
    return all;
  }
}
