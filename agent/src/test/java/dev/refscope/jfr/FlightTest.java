package dev.refscope.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.finding.Tap;
import dev.refscope.finding.Tap.Wanted;
import dev.refscope.report.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import jdk.jfr.Recording;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class FlightTest {
  private static final Finding LEAK = Samples.leak().build();

  @TempDir Path folder;

  private static List<RecordedEvent> events(Path file, String name) throws IOException {
    return RecordingFile.readAllEvents(file).stream()
        .filter(event -> event.getEventType().getName().equals("refscope." + name))
        .toList();
  }

  private static List<Finding> findings(Path file) {
    return Recordings.read(List.of(file)).findings();
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }

  @Test
  void writesTheCycleAndTheHistoryWithFullFrames() throws IOException {
    Path file = Recorder.record(folder.resolve("a.jfr"), "1", Samples.cycle().build());
    assertThat(events(file, "RetainCycle"))
        .singleElement()
        .satisfies(
            event -> {
              assertThat(event.getBoolean("leaked")).isTrue();
              assertThat(event.getString("suspect")).isEqualTo(Samples.SUSPECT);
              assertThat(event.getString("cycle"))
                  .contains(".onDone -> lambda at com.acme.Download.start(Download.java:25)");
              assertThat(event.getString("history"))
                  .contains("> +1 retained at " + Samples.SUSPECT, "[io-1]");
            });
  }

  @Test
  void repeatsFindingsToALaterRecordingButNotSupersededWarnings() throws IOException {
    Path file = folder.resolve("late.jfr");
    try (Recorder recorder = new Recorder("1", null);
        Recording recording = new Recording()) {
      recorder.scan(Samples.leak().kind(Kind.GROWTH).fingerprint("00000001").build());
      recorder.scan(Samples.leak().supersedes("00000001").build());
      recording.start();
      recording.dump(file);
    }
    assertThat(events(file, "Leak")).hasSize(1);
    assertThat(events(file, "Growth")).isEmpty();
    assertThat(events(file, "Statistics")).isNotEmpty();
  }

  @Test
  void repeatsFindingsBeforeABoundedRecordingForgetsThem() throws IOException {
    Path file = folder.resolve("ring.jfr");
    try (Recorder recorder = new Recorder("1", null);
        Recording recording = new Recording()) {
      recording.start();
      recorder.scan(LEAK);
      for (int chunk = 0; chunk < 60; chunk++) {
        recording.copy(true).close();
      }
      recording.dump(file);
    }
    assertThat(events(file, "Leak")).hasSize(2);
  }

  @Test
  void wantsOnlyWhatRunningRecordingsEnable() {
    try (Recorder recorder = new Recorder("1", null);
        Recording plain = new Recording();
        Recording costly = new Recording()) {
      assertThat(recorder.tap.wanted()).isEqualTo(new Wanted(false, false, false));
      plain.start();
      assertThat(recorder.tap.wanted()).isEqualTo(new Wanted(true, false, true));
      costly.enable("refscope.Release");
      costly.start();
      assertThat(recorder.tap.wanted()).isEqualTo(new Wanted(true, true, true));
      costly.stop();
      plain.stop();
      assertThat(recorder.tap.wanted()).isEqualTo(new Wanted(false, false, false));
    }
  }

  @Test
  void savesItsOwnFileAfterEachNewFindingAndAtTheEnd() throws Exception {
    Path file = folder.resolve("own.jfr");
    try (Recorder recorder = new Recorder("1", file)) {
      recorder.scan(LEAK);
      await(() -> Files.exists(file) && findings(file).size() == 1);
      recorder.scan(Samples.cycle().build());
      await(() -> findings(file).size() == 2);
      recorder.flight.found(Samples.leak().objects(99).build(), false);
    }
    assertThat(findings(file)).extracting(Finding::objects).containsExactly(99L, 3L);
  }

  @Test
  void itsOwnFileReadsLikeTheJvms() throws Exception {
    Path own = folder.resolve("own.jfr");
    Path jvms = folder.resolve("jvms.jfr");
    Instant start = Instant.now();
    try (Recorder recorder = new Recorder("1", own);
        Recording recording = new Recording()) {
      recording.start();
      recorder.scan(Samples.leak().objects(Long.MAX_VALUE).build(), Samples.cycle().build());
      recorder.tap.born("com.acme.Größe名", "", true);
      Tap.PoolSpan pool = recorder.tap.poolOpened();
      Thread.sleep(5);
      pool.drained(Samples.SUSPECT, -1, Long.MIN_VALUE, 128);
      recording.dump(jvms);
    }

    for (String name : List.of("Leak", "RetainCycle", "Census", "Birth", "AutoreleaseScope")) {
      RecordedEvent event = events(own, name).get(0);
      assertThat(content(event)).isEqualTo(content(events(jvms, name).get(0)));
      assertThat(event.getStartTime()).isBetween(start, Instant.now());
    }
    assertThat(events(own, "AutoreleaseScope").get(0).getDuration().toMillis()).isGreaterThan(4);
  }

  private static List<Object> content(RecordedEvent event) {
    List<Object> content = new ArrayList<>(event.getEventType().getCategoryNames());
    content.add(event.getThread().getJavaName());
    for (ValueDescriptor field : event.getFields()) {
      content.add(field.getName() + field.getTypeName() + field.getLabel());
      if (!List.of("startTime", "duration", "eventThread", "stackTrace")
          .contains(field.getName())) {
        content.add(event.getValue(field.getName()));
      }
    }
    return content;
  }

  @Test
  void itsOwnFileKeepsEveryFindingAndTheLatestOfTheRest() throws IOException {
    Path file = folder.resolve("own.jfr");
    try (Recorder recorder = new Recorder("1", file)) {
      recorder.scan(Samples.leak().kind(Kind.GROWTH).fingerprint("00000001").build());
      recorder.scan(Samples.leak().supersedes("00000001").build());
      recorder.tap.born("Suspected", "", true);
      for (int i = 1; i <= 3000; i++) {
        recorder.scan();
        recorder.tap.born("Born" + i, "", false);
      }
    }

    assertThat(findings(file)).extracting(Finding::kind).containsExactly(Kind.LEAK);
    assertThat(events(file, "Statistics")).hasSize(2000);
    assertThat(events(file, "Birth"))
        .extracting(birth -> birth.getString("objectClass"))
        .hasSize(101)
        .contains("Suspected", "Born3000");
  }

  @Test
  void saysOnceThatItCannotSaveAndTriesAgain() throws Exception {
    Path file = folder.resolve("later/own.jfr");
    try (Recorder recorder = new Recorder("1", file)) {
      recorder.scan(LEAK);
      await(() -> !recorder.notices.isEmpty());
      recorder.scan(Samples.cycle().build());
      Thread.sleep(200);
      Files.createDirectory(file.getParent());
      assertThat(recorder.notices).singleElement().asString().contains("cannot write " + file);
    }
    assertThat(findings(file)).hasSize(2);
  }
}
