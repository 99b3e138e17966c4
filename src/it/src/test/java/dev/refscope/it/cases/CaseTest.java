package dev.refscope.it.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.refscope.it.harness.Event;
import dev.refscope.it.harness.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaseTest {
  private static final String TWO_FINDINGS =
      """
      // expect: Leak
      //   objectClass: Frame
      // expect: OverRelease or UseAfterRelease
      class Sample {
        void first() { // suspect
          int inside;
        }
        void second() {
          first(); // suspect 2
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void findingsMayComeInAnyOrder() throws IOException {
    assertThat(faults(finding("UseAfterRelease", 9), finding("Leak", 6))).isEmpty();
  }

  @Test
  void aSuspectOutsideItsMarkerIsWrong() throws IOException {
    assertThat(faults(finding("Leak", 8), finding("OverRelease", 10)))
        .hasSize(2)
        .allMatch(fault -> fault.contains("suspect should be on a line of"));
  }

  @Test
  void aFindingTooFewOrTooManyIsAFault() throws IOException {
    assertThat(faults(finding("Leak", 6)))
        .containsExactly("missed: OverRelease or UseAfterRelease");
    assertThat(faults(finding("Growth", 6), finding("Leak", 6), finding("OverRelease", 9)))
        .containsExactly("false alarm: Growth at Sample.method(Sample.java:6)");
  }

  @Test
  void theTwinOfAReleasedBugRunsOnTheMendedVersion() throws IOException {
    Case released = read("// release: g:a:1\n// mended: 2\n// libraries: g:b:3\n// expect: Leak");
    assertThat(released.trials(Jdk.current()))
        .map(Trial::coordinates)
        .containsExactly(List.of("g:a:1", "g:b:3"), List.of("g:a:2", "g:b:3"));
  }

  @Test
  void aSilentCaseRunsOnceOnEachVersion() throws IOException {
    assertThat(read("// libraries: netty\n// expect: nothing").trials(Jdk.current()))
        .map(Trial::fixed)
        .containsExactly(false, false);
  }

  @Test
  void mistakesInACaseAreRefused() {
    assertThatThrownBy(() -> read("// exepct: Leak")).hasMessageContaining("unknown key exepct");
    assertThatThrownBy(() -> read("// expect: Leek")).hasMessageContaining("Leek");
    assertThatThrownBy(() -> read("class Sample {}")).hasMessageContaining("findings or nothing");
    assertThatThrownBy(() -> read("// expect: nothing\nclass Sample {} // suspect"))
        .hasMessageContaining("line 2 marks no expected finding");
  }

  private List<String> faults(Event... findings) throws IOException {
    return Expectation.faults(read(TWO_FINDINGS).header().expectations(), List.of(findings));
  }

  private Case read(String text) throws IOException {
    return Case.read(Files.writeString(folder.resolve("Sample.java"), text));
  }

  private static Event finding(String kind, int line) {
    String suspect = "Sample.method(Sample.java:" + line + ")";
    return new Event(kind, Map.of("suspect", suspect, "objectClass", "Frame"));
  }
}
