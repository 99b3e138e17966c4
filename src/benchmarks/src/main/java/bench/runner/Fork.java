package bench.runner;

import bench.programs.ExitRecording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** The set-up of one measured JVM, and the files that it leaves. */
final class Fork implements AutoCloseable {
  /** The packages are named because the main class of a JMH fork is JMH's. */
  static final String AGENT_OPTIONS = "app=bench";

  final Plan plan;
  final Variant variant;
  final Path directory = Files.createTempDirectory("refscope-bench");

  Fork(Plan plan, Variant variant) throws IOException {
    this.plan = plan;
    this.variant = variant;
  }

  List<String> jvmArguments(String agentOptions) {
    // A small young generation is soon touched whole, so page faults end within the warm-up.
    List<String> arguments =
        new ArrayList<>(List.of("-Xms1g", "-Xmx1g", "-Xmn48m", "-XX:+UseG1GC"));
    arguments.add("-Dio.netty.leakDetection.level=" + variant.nettyLevel);
    if (variant == Variant.PRESENCE) {
      arguments.add("-Dio.netty.customResourceLeakDetector=io.netty.util.LeakPresenceDetector");
    }
    if (variant == Variant.AGENT) {
      arguments.add("-javaagent:" + plan.agent + "=" + agentOptions);
    }
    if (variant.isRefscope()) {
      arguments.add("-D" + ExitRecording.DIRECTORY + "=" + directory);
    }
    arguments.addAll(plan.extraJvmArguments);
    return arguments;
  }

  Path log() {
    return directory.resolve("output.log");
  }

  IllegalStateException failure(String what) throws IOException {
    return new IllegalStateException(variant.label + ": " + what + "\n" + Files.readString(log()));
  }

  List<Path> recordings() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(".jfr")).toList();
    }
  }

  /** An agent that tracked nothing would look free, so its figure must not be used. */
  void requireTracking() throws IOException {
    if (!variant.isRefscope()) {
      return;
    }
    List<Path> recordings = recordings();
    if (recordings.isEmpty()) {
      throw failure("the JVM left no recording");
    }
    for (Path recording : recordings) {
      if (events(recording, "Statistics").stream()
          .noneMatch(event -> event.getLong("tracked") > 0)) {
        throw failure("the agent tracked nothing");
      }
    }
  }

  static List<RecordedEvent> events(Path recording, String kind) throws IOException {
    return RecordingFile.readAllEvents(recording).stream()
        .filter(event -> event.getEventType().getName().equals("refscope." + kind))
        .toList();
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(directory);
  }
}
