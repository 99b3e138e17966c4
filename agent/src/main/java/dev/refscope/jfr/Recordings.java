package dev.refscope.jfr;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Statistics;
import dev.refscope.report.Fields;
import dev.refscope.report.FindingJson;
import dev.refscope.report.Merger;
import dev.refscope.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/** Reads recordings back, one event at a time. */
public final class Recordings {
  private final Merger merger = new Merger();

  private Recordings() {}

  /**
   * Merges these recordings.
   *
   * @throws IllegalArgumentException with a message for the user that names the file
   */
  public static Report read(List<Path> files) {
    Recordings recordings = new Recordings();
    for (Path file : files) {
      try {
        Chunks.requireComplete(file);
        recordings.read(file);
      } catch (IOException e) {
        throw new IllegalArgumentException(file + " " + e.getMessage(), e);
      }
    }
    return recordings.merger.report();
  }

  private void read(Path file) throws IOException {
    boolean agentRan = false;
    try (RecordingFile recording = new RecordingFile(file)) {
      while (recording.hasMoreEvents()) {
        agentRan |= take(recording.readEvent());
      }
    } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
      throw new IOException(
          "cannot be parsed: " + (e.getMessage() == null ? e : e.getMessage()), e);
    }
    if (!agentRan) {
      throw new IOException("has no Refscope events: the agent did not run while it was recorded");
    }
  }

  /** Returns whether the event shows that the agent ran and could have reported. */
  private boolean take(RecordedEvent event) {
    String type = event.getEventType().getName();
    if (type.equals(StatisticsEvent.NAME)) {
      merger.statistics(event.getString("run"), event.getStartTime(), statistics(event));
      return true;
    }
    if (type.startsWith("refscope.") && event.hasField("fingerprint")) {
      Finding finding = FindingJson.read(Fields.parse(event.getString("json")));
      merger.finding(event.getString("run"), event.getStartTime(), finding);
      return true;
    }
    if (type.equals(CensusEvent.NAME)) {
      merger.census(event.getString("run"), event.getLong("scan"), row(event));
    } else if (type.equals(AutoreleaseScopeEvent.NAME)) {
      merger.pool(
          name(event.getThread()),
          event.getLong("objects"),
          event.getLong("highWater"),
          event.getLong("depth"),
          event.getDuration());
    }
    return false;
  }

  private static Statistics statistics(RecordedEvent event) {
    return new Statistics(
        event.getLong("tracked"),
        event.getLong("live"),
        event.getLong("liveBytes"),
        event.getLong("dropped"),
        event.getLong("trails"),
        event.getLong("scans"),
        event.getLong("collections"),
        event.getDuration("scanTime"));
  }

  private static CensusRow row(RecordedEvent event) {
    return new CensusRow(
        Objects.toString(event.getString("objectClass"), ""),
        Objects.toString(event.getString("bornAt"), ""),
        event.getLong("objects"),
        event.getLong("bytes"));
  }

  private static String name(RecordedThread thread) {
    String name = thread == null ? null : thread.getJavaName();
    return name == null || name.isEmpty() ? "(unnamed)" : name;
  }
}
