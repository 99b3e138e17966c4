package dev.refscope.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** The agent's events in a recording, oldest first. */
public record Events(List<Event> all) {
  public static Events read(Path recording) {
    try {
      return new Events(
          RecordingFile.readAllEvents(recording).stream()
              .filter(event -> event.getEventType().getName().startsWith(Event.PREFIX))
              .sorted(Comparator.comparing(RecordedEvent::getStartTime))
              .map(Event::of)
              .toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<Event> ofKind(String kind) {
    return all.stream().filter(event -> event.kind().equals(kind)).toList();
  }

  /** The latest event of each finding. */
  public List<Event> findings() {
    Map<String, Event> latest = new LinkedHashMap<>();
    for (Event event : all) {
      if (Event.FINDING_KINDS.contains(event.kind())) {
        latest.put(event.kind() + event.text("fingerprint"), event);
      }
    }
    return List.copyOf(latest.values());
  }

  /** How many lives the agent tracked. Silence means nothing unless this is above zero. */
  public long tracked() {
    return ofKind("Statistics").stream().mapToLong(each -> each.number("tracked")).max().orElse(0);
  }
}
