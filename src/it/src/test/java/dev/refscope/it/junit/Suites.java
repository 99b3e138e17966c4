package dev.refscope.it.junit;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Libraries;
import dev.refscope.it.harness.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import suites.RunSuites;

/** Runs classes of the package {@code suites} in a JVM that has refscope-junit. */
public final class Suites {
  public static final String JUNIT_5 = "5.14.5";
  public static final String JUNIT_6 = "6.1.3";

  private final Jvm jvm;
  private String junit = JUNIT_5;

  private Suites(Jvm jvm) {
    this.jvm = jvm;
  }

  public static Suites on(Jdk jdk) {
    return new Suites(Jvm.on(jdk).flags("-Drefscope.output=out"));
  }

  public Jvm jvm() {
    return jvm;
  }

  public Suites junit(String version) {
    junit = version;
    return this;
  }

  public Suites with(String parameter, Object value) {
    jvm.flags("-D" + parameter + "=" + value);
    return this;
  }

  public Suites automatic() {
    return with("junit.jupiter.extensions.autodetection.enabled", true);
  }

  public Suites parallel(int threads) {
    String prefix = "junit.jupiter.execution.parallel.";
    return with(prefix + "enabled", true)
        .with(prefix + "mode.default", "concurrent")
        .with(prefix + "config.strategy", "fixed")
        .with(prefix + "config.fixed.parallelism", threads);
  }

  public Results run(String... names) {
    Program program =
        withExtension(
            Program.of(
                RunSuites.class,
                "org.junit.jupiter:junit-jupiter:" + junit,
                "org.junit.platform:junit-platform-launcher:" + junit.replaceFirst("^5", "1")));
    List<Path> classPath = new ArrayList<>(program.classPath());
    classPath.addAll(Libraries.classPath(List.of("io.netty:netty-codec-http:4.2.21.Final")));
    String[] classes = Stream.of(names).map(name -> "suites." + name).toArray(String[]::new);
    return new Results(
        jvm.folder(), jvm.run(new Program(program.mainClass(), classPath), classes).succeeded());
  }

  static Program withExtension(Program program) {
    List<Path> classPath = new ArrayList<>(program.classPath());
    classPath.addAll(List.of(Build.junitJar(), Build.agentJar()));
    return new Program(program.mainClass(), classPath);
  }
}
