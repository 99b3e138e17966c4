package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Libraries;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.NettyLeak;
import workload.OneLeak;
import workload.PluginHost;

/** Classes are tracked wherever they are loaded, and their loaders can still be collected. */
class ClassLoadersIT {
  static Stream<Arguments> loaders() {
    return Workloads.onEachJdk("no-parent", "java-only", "child-first");
  }

  @ParameterizedTest
  @MethodSource("loaders")
  void aDiscardedLoaderWithItsOwnCountedClassIsCollected(Jdk jdk, String loader) {
    deploy(jdk, loader, OneLeak.class, "OneLeak.store");
  }

  @OnEachJdk
  void aDiscardedLoaderThatUsedTheHostsNettyIsCollected(Jdk jdk) {
    deploy(jdk, "child-first", NettyLeak.class, "NettyLeak.channelRead");
  }

  private static void deploy(Jdk jdk, String loader, Class<?> plugin, String suspect) {
    Jvm jvm =
        Jvm.on(jdk)
            .flags("-Dio.netty.leakDetection.level=disabled")
            .agent("interval=100ms")
            .recorded();
    String classPath = Build.testClasses() + File.pathSeparator + Build.apiJar();
    Outcome outcome =
        Workloads.finish(
            jvm,
            Program.of(PluginHost.class, Workloads.NETTY),
            loader,
            plugin.getName(),
            classPath);

    assertThat(outcome.out()).contains("loaders left 0");
    // What a plug-in kept in a static field is lost with its loader, which is a leak as well.
    assertThat(jvm.events().ofKind("Leak"))
        .as(outcome::err)
        .anyMatch(leak -> leak.text("suspect").contains(suspect));
    Verdicts.assertNoTrouble(outcome);
  }

  @OnEachJdk
  void inANamedModuleThatOpensNothing(Jdk jdk) throws IOException {
    Jvm jvm = Jvm.on(jdk).agent().recorded();
    String api = ModuleFinder.of(Build.apiJar()).findAll().iterator().next().descriptor().name();
    Files.writeString(
        jvm.folder().resolve("module-info.java"), "module shop { requires " + api + "; }");
    Path sources = Build.module().resolve("src/test/java/workload");
    List<String> javac =
        new ArrayList<>(List.of(jdk.tool("javac"), "-d", "shop", "module-info.java"));
    javac.addAll(List.of("--module-path", Build.apiJar().toString()));
    javac.addAll(
        List.of(
            sources.resolve("OneLeak.java").toString(), sources.resolve("Page.java").toString()));
    Fork.run(jvm.folder(), javac).succeeded();

    jvm.flags("--module-path", "shop" + File.pathSeparator + Build.apiJar());
    Outcome outcome = jvm.run(new Program("--module=shop/workload.OneLeak", List.of())).succeeded();

    Verdicts.assertOneLeak(jvm.events(), outcome, "OneLeak.store");
  }

  @OnEachJdk
  void insideASpringBootJar(Jdk jdk) throws IOException {
    Path folder = Build.scratch("boot");
    List<String> command =
        List.of(
            jdk.tool("java"),
            "-javaagent:" + Build.agentJar() + "=jfr=own.jfr",
            "-jar",
            bootJar(jdk).toString());
    Outcome outcome = Fork.run(folder, command).succeeded();

    Verdicts.assertOneLeak(
        Events.read(folder.resolve("own.jfr")), outcome, "NettyLeak.channelRead");
  }

  /** Boot's launcher at the root, and the application and Netty's jars nested under BOOT-INF. */
  private static Path bootJar(Jdk jdk) throws IOException {
    Path root = Build.scratch("boot-jar");
    Path loader = Workloads.jar("org.springframework.boot:spring-boot-loader:3.5.16");
    Fork.run(root, List.of(jdk.tool("jar"), "xf", loader.toString())).succeeded();
    Path libraries = Files.createDirectories(root.resolve("BOOT-INF/lib"));
    for (Path jar : Libraries.classPath(List.of(Workloads.NETTY))) {
      Files.copy(jar, libraries.resolve(jar.getFileName()));
    }
    Files.copy(
        Build.testClasses().resolve("workload/NettyLeak.class"),
        Files.createDirectories(root.resolve("BOOT-INF/classes/workload"))
            .resolve("NettyLeak.class"));
    Files.write(
        root.resolve("manifest.txt"),
        List.of(
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher",
            "Start-Class: workload.NettyLeak"));
    Fork.run(
            root,
            List.of(
                jdk.tool("jar"),
                "c0fm",
                "app.jar",
                "manifest.txt",
                "org",
                "META-INF/services",
                "BOOT-INF"))
        .succeeded();
    return root.resolve("app.jar");
  }
}
