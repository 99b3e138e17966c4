package dev.refscope.junit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loads the agent through its own command line, since a JVM may not attach to itself. */
final class SelfAttach {
  /** These are meant for the tests' JVM, and may name its debug port or its agents. */
  private static final List<String> JVM_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private SelfAttach() {}

  /** Returns what went wrong and what the user is to add, if it failed. */
  static Optional<String> load(Optional<String> options) {
    Path jar = agentJar();
    if (!Files.isRegularFile(jar)) {
      return Optional.of(
          "The agent's jar is not on the class path. Add the dependency"
              + " dev.refscope:refscope-agent, or the JVM option -javaagent:refscope-agent.jar.");
    }
    return attach(jar, options)
        .map(
            cause ->
                cause.contains("option '")
                    ? "Correct refscope.options: " + cause
                    : "The agent is not running, and loading it failed ("
                        + cause
                        + "). Start the tests' JVM with -javaagent:"
                        + jar
                        + " (in Maven: Surefire's argLine; in Gradle: the test task's jvmArgs).");
  }

  private static Optional<String> attach(Path jar, Optional<String> options) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar.toString()));
    command.addAll(List.of("attach", Long.toString(ProcessHandle.current().pid())));
    options.ifPresent(command::add);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    JVM_VARIABLES.forEach(builder.environment()::remove);
    try {
      Process helper = builder.start();
      try (InputStream output = helper.getInputStream()) {
        String said = new String(output.readAllBytes(), Charset.defaultCharset()).strip();
        // Unlike waitFor, this is not ended by an interrupt that some test has left behind.
        return helper.onExit().join().exitValue() == 0 ? Optional.empty() : Optional.of(said);
      }
    } catch (IOException e) {
      return Optional.of(e.toString());
    }
  }

  private static Path agentJar() {
    try {
      return Settings.location(
          Class.forName(Connection.LAUNCHER, false, SelfAttach.class.getClassLoader()));
    } catch (ClassNotFoundException e) {
      return Path.of("");
    }
  }
}
