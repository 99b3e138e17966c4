package dev.refscope.it.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Builds the command line of a JVM, which runs in a new folder of its own. */
public final class Jvm {
  private final Jdk jdk;
  private final Path folder = Build.scratch("jvm");
  private final List<String> flags = new ArrayList<>();

  private Jvm(Jdk jdk) {
    this.jdk = jdk;
  }

  public static Jvm on(Jdk jdk) {
    return new Jvm(jdk);
  }

  /** The working directory. */
  public Path folder() {
    return folder;
  }

  public Jvm agent() {
    return agent("");
  }

  public Jvm agent(String options) {
    return flags("-javaagent:" + Build.agentJar() + (options.isEmpty() ? "" : "=" + options));
  }

  public Jvm flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** Has the JVM keep a flight recording, for {@link #events} to read once it has ended. */
  public Jvm recorded() {
    return flags("-XX:StartFlightRecording:filename=" + recording(), "-Xlog:jfr+startup=off");
  }

  public Events events() {
    return Events.read(recording());
  }

  public Fork start(Program program, String... arguments) {
    List<String> rest = new ArrayList<>(List.of("-cp", join(program.classPath())));
    rest.add(program.mainClass());
    rest.addAll(List.of(arguments));
    return Fork.start(folder, command(rest));
  }

  public Outcome run(Program program, String... arguments) {
    try (Fork fork = start(program, arguments)) {
      return fork.awaitExit();
    }
  }

  /** Starts the agent's jar as the command-line tool. */
  public Fork startTool(String... arguments) {
    List<String> rest = new ArrayList<>(List.of("-jar", Build.agentJar().toString()));
    rest.addAll(List.of(arguments));
    return Fork.start(folder, command(rest));
  }

  public Outcome runTool(String... arguments) {
    try (Fork fork = startTool(arguments)) {
      return fork.awaitExit();
    }
  }

  static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private Path recording() {
    return folder.resolve("recording.jfr");
  }

  private List<String> command(List<String> rest) {
    List<String> command = new ArrayList<>(List.of(jdk.tool("java")));
    command.addAll(flags);
    command.addAll(rest);
    return command;
  }
}
