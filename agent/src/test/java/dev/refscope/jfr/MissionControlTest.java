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
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmc.common.IDescribable;
import org.openjdk.jmc.common.IDisplayable;
import org.openjdk.jmc.common.IMCFrame;
import org.openjdk.jmc.common.IMCStackTrace;
import org.openjdk.jmc.common.IMCThread;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.common.item.IItemIterable;
import org.openjdk.jmc.common.unit.IQuantity;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/**
 * Mission Control's own parser reads the agent's own file, and the JVM's with the shipped settings.
 */
@ParameterizedClass
@ValueSource(strings = {MissionControlTest.OWN, MissionControlTest.JVMS})
class MissionControlTest {
  static final String OWN = "own.jfr";
  static final String JVMS = "all.jfr";
  private static final Map<String, IItemIterable> PARSED = new HashMap<>();
  private static final List<EventType> TYPES = new ArrayList<>();
  private static Map<String, String> settings;

  @Parameter String name;

  @BeforeAll
  static void recordEveryType(@TempDir Path folder) throws Exception {
    settings = Configuration.create(Path.of("../docs/refscope.jfc")).getSettings();
    try (Recorder recorder = new Recorder("1", folder.resolve(OWN));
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
      recording.dump(folder.resolve(JVMS));
      Events.TYPES.forEach(type -> TYPES.add(EventType.getEventType(type)));
    }
    for (String file : List.of(OWN, JVMS)) {
      for (IItemIterable items : JfrLoaderToolkit.loadEvents(folder.resolve(file).toFile())) {
        PARSED.put(file + items.getType().getIdentifier(), items);
      }
    }
  }

  private Object value(String type, String field) {
    IItemIterable items = PARSED.get(name + "refscope." + type);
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
      IItemIterable items = PARSED.get(name + type.getName());
      if (name.equals(OWN) && Set.of("Retain", "Release").contains(type.getLabel())) {
        assertThat(items).isEmpty();
        continue;
      }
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

  private String shown(String type, String field) {
    return ((IQuantity) value(type, field)).displayUsing(IDisplayable.AUTO).replace('\u00a0', ' ');
  }

  @Test
  void findsTheCallersStackOnABirth() {
    assertThat(((IMCStackTrace) value("Birth", "stackTrace")).getFrames())
        .map(IMCFrame::getMethod)
        .map(method -> method.getType().getFullName() + "." + method.getMethodName())
        .contains(MissionControlTest.class.getName() + ".recordEveryType");
    assertThat(((IMCThread) value("Birth", "eventThread")).getThreadName())
        .isEqualTo(Thread.currentThread().getName());
  }

  @Test
  void theSettingsFileNamesEveryTypeAndNoOther() {
    assertThat(settings.keySet().stream().map(key -> key.split("#")[0]).collect(Collectors.toSet()))
        .isEqualTo(TYPES.stream().map(EventType::getName).collect(Collectors.toSet()));
  }
}
