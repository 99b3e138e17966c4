package dev.refscope.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.finding.Kind;
import dev.refscope.finding.Tap;
import dev.refscope.report.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.jfr.Configuration;
import jdk.jfr.EventType;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmc.common.IDescribable;
import org.openjdk.jmc.common.IDisplayable;
import org.openjdk.jmc.common.IMCStackTrace;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.common.item.IItemIterable;
import org.openjdk.jmc.common.unit.IQuantity;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/** Mission Control's own parser reads a recording that was made with the shipped settings. */
class MissionControlTest {
  private static final Map<String, IItemIterable> PARSED = new HashMap<>();
  private static final List<EventType> TYPES = new ArrayList<>();
  private static Map<String, String> settings;

  @BeforeAll
  static void recordEveryType(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("all.jfr");
    settings = Configuration.create(Path.of("../docs/refscope.jfc")).getSettings();
    try (Recorder recorder = new Recorder("1", null);
        Recording recording = new Recording(settings)) {
      recording.enable("refscope.Retain");
      recording.enable("refscope.Release");
      recording.start();
      for (Kind kind : Kind.values()) {
        recorder.scan(Samples.leak().kind(kind).fingerprint(kind.name()).build());
      }
      recorder.tap.born("com.acme.Download", Samples.SUSPECT, true);
      recorder.tap.counted("com.acme.Download", 7, 1, 1);
      recorder.tap.counted("com.acme.Download", 7, -1, 2);
      Tap.PoolSpan pool = recorder.tap.poolOpened();
      Thread.sleep(20);
      pool.drained(Samples.SUSPECT, 1, 40, 40);
      recording.dump(file);
      Events.TYPES.forEach(type -> TYPES.add(EventType.getEventType(type)));
    }
    for (IItemIterable items : JfrLoaderToolkit.loadEvents(file.toFile())) {
      PARSED.put(items.getType().getIdentifier(), items);
    }
  }

  private static Object value(String type, String field) {
    IItemIterable items = PARSED.get("refscope." + type);
    IItem first = items.iterator().next();
    return items.getType().getAccessorKeys().keySet().stream()
        .filter(key -> key.getIdentifier().equals(field))
        .map(key -> (Object) items.getType().getAccessor(key).getMember(first))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void readsEveryTypeWithLabelsAndDescriptions() {
    assertThat(TYPES).hasSize(12);
    for (EventType type : TYPES) {
      assertThat(type.getCategoryNames()).containsExactly("Refscope");
      IItemIterable items = PARSED.get(type.getName());
      assertThat(items.getItemCount()).as(type.getName()).isPositive();
      assertThat(items.getType().getName()).isEqualTo(type.getLabel());
      assertThat(items.getType().getDescription()).startsWith(type.getDescription());
      Set<String> builtIn = Set.of("startTime", "duration", "eventThread", "stackTrace");
      List<String> labels =
          items.getType().getAccessorKeys().values().stream().map(IDescribable::getName).toList();
      assertThat(type.getFields())
          .filteredOn(field -> !builtIn.contains(field.getName()))
          .allSatisfy(
              field -> {
                assertThat(labels).contains(field.getLabel());
                assertThat(field.getDescription()).isNotBlank();
              });
    }
  }

  @Test
  void readsUnits() {
    assertThat(shown("Leak", "bytes")).isEqualTo("12 KiB");
    assertThat(shown("Census", "bytes")).isEqualTo("20 KiB");
    assertThat(shown("Statistics", "liveBytes")).isEqualTo("20 KiB");
    assertThat(shown("Statistics", "scanTime")).matches("3([.,]0+)? ms");
  }

  private static String shown(String type, String field) {
    return ((IQuantity) value(type, field)).displayUsing(IDisplayable.AUTO).replace('\u00a0', ' ');
  }

  @Test
  void findsTheCallersStackOnABirth() {
    assertThat(((IMCStackTrace) value("Birth", "stackTrace")).getFrames())
        .anyMatch(frame -> frame.getMethod().getMethodName().equals("recordEveryType"));
  }

  @Test
  void theSettingsFileNamesEveryTypeAndNoOther() {
    assertThat(settings.keySet().stream().map(key -> key.split("#")[0]).collect(Collectors.toSet()))
        .isEqualTo(TYPES.stream().map(EventType::getName).collect(Collectors.toSet()));
  }
}
