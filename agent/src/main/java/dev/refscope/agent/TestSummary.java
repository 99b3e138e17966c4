package dev.refscope.agent;

import dev.refscope.report.FindingText;
import dev.refscope.report.ReportText;
import dev.refscope.report.WholeFile;
import dev.refscope.report.Words;
import dev.refscope.scope.Charge;
import dev.refscope.scope.Mode;
import dev.refscope.scope.Scope;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files that a JVM's tests leave. They carry its process id, since a build may fork many. */
final class TestSummary {
  private final Agent agent;
  private final List<String> verdicts = new ArrayList<>();
  private long tests;
  private @Nullable Path file;
  private @Nullable Path recording;

  TestSummary(Agent agent) {
    this.agent = agent;
  }

  synchronized void start(Path folder) throws IOException {
    if (file != null) {
      return;
    }
    long pid = ProcessHandle.current().pid();
    Path summary = folder.resolve("summary-" + pid + ".txt");
    try {
      Files.createDirectories(folder);
      removeEarlierBuilds(folder);
      new WholeFile(summary).close();
    } catch (IOException e) {
      throw new IOException(WholeFile.cannotWrite(summary, e), e);
    }
    recording = agent.record(folder.resolve("recording-" + pid + ".jfr"));
    file = summary;
  }

  private static void removeEarlierBuilds(Path folder) throws IOException {
    Instant buildStart = buildStart(ProcessHandle.current()).orElse(Instant.MIN);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path old : files) {
        if (old.getFileName().toString().matches("summary-\\d+\\.txt|recording-\\d+\\.jfr")
            && Instant.ofEpochMilli(old.toFile().lastModified()).isBefore(buildStart)) {
          Files.deleteIfExists(old);
        }
      }
    }
  }

  /** When the nearest JVM above this process started, which is the build tool. */
  private static Optional<Instant> buildStart(ProcessHandle process) {
    return process
        .parent()
        .flatMap(
            parent ->
                parent.info().command().orElse("").matches(".*[/\\\\]javaw?(\\.exe)?")
                    ? parent.info().startInstant()
                    : buildStart(parent));
  }

  synchronized void add(Scope scope, List<Charge> charges) {
    tests += scope.isTest() ? 1 : 0;
    for (Charge charge : charges) {
      String verdict = charge.mode() == Mode.FAIL ? "failed: " : "reported: ";
      verdicts.add(verdict + Words.printable(scope.toString()));
      verdicts.add("  " + FindingText.oneLine(charge.finding()));
      verdicts.addAll(TestSupport.circumstances(scope, charge));
    }
  }

  /** Covers the JVM's whole life so far, which may have seen several runs. */
  synchronized void write() throws IOException {
    if (file == null) {
      return;
    }
    long collections = agent.engine().settle().statistics().collections();
    List<String> lines = new ArrayList<>();
    lines.add(
        Words.count(tests, "test") + " checked, with " + Words.count(collections, "collection"));
    lines.add("recording: " + (recording == null ? "none, without the module jdk.jfr" : recording));
    lines.add("");
    lines.addAll(verdicts);
    lines.addAll(verdicts.isEmpty() ? List.of() : List.of(""));
    lines.add(new ReportText(false).render(agent.report()));
    try (WholeFile whole = new WholeFile(file)) {
      Files.writeString(whole.draft(), String.join(System.lineSeparator(), lines));
      whole.commit();
    } catch (IOException e) {
      throw new IOException(WholeFile.cannotWrite(file, e), e);
    }
    agent.notice("the summary of the tests is in " + file);
  }
}
