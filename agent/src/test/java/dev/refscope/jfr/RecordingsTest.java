package dev.refscope.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.report.Report;
import dev.refscope.report.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecordingsTest {
  private static final Finding LEAK = Samples.leak().build();

  @TempDir Path folder;

  private Path record(String run, Finding... findings) throws IOException {
    return Recorder.record(Files.createTempFile(folder, run, ".jfr"), run, findings);
  }

  private static Report read(Path... files) {
    return Recordings.read(List.of(files));
  }

  @Test
  void rebuildsWholeFindings() throws IOException {
    Finding[] findings = {
      Samples.cycle().supersedes("00000001").build(),
      Samples.hostile().build(),
      Samples.ring(50_000).build()
    };
    Report report = read(record("1", findings));
    assertThat(report.findings()).containsExactlyInAnyOrder(findings);
    assertThat(report.runs().get(0).statistics()).isEqualTo(Samples.statistics(5));
    assertThat(report.census()).isEqualTo(Samples.snapshot().census());
  }

  @Test
  void countsJvmsAndNotFiles() throws IOException {
    Path first = record("a", LEAK);
    Path firstAgain = record("a", Samples.leak().objects(10).build());
    Path joined = record("b", LEAK, Samples.cycle().build());
    Files.write(joined, Files.readAllBytes(record("c")), StandardOpenOption.APPEND);

    Report report = read(firstAgain, joined, first);

    assertThat(report.entries())
        .containsExactly(
            new Report.Entry(Samples.leak().objects(13).build(), 2),
            new Report.Entry(Samples.cycle().build(), 1));
    assertThat(report.runs()).extracting(Report.Run::name).containsExactly("a", "b", "c");
  }

  @Test
  void letsCertaintyReplaceWarningsFromAnyJvm() throws IOException {
    Path proved = record("a", Samples.cycle().build(), Samples.leak().supersedes("1").build());
    Path warned =
        record(
            "b",
            Samples.cycle().warning().build(),
            Samples.leak().kind(Kind.GROWTH).fingerprint("1").build());
    assertThat(read(proved, warned).findings()).hasSize(2).allMatch(Finding::certain);
  }

  @Test
  void sumsPoolsByThread() throws IOException {
    Path file = folder.resolve("pools.jfr");
    try (Recorder recorder = new Recorder("1", null);
        Recording recording = new Recording()) {
      recording.enable("refscope.AutoreleaseScope").withThreshold(Duration.ZERO);
      recording.start();
      recorder.tap.poolOpened().drained("", 1, 10, 12);
      recorder.tap.poolOpened().drained("", 2, 5, 5);
      recording.dump(file);
    }
    assertThat(read(file).pools())
        .singleElement()
        .extracting("thread", "pools", "objects", "highWater", "depth")
        .containsExactly(Thread.currentThread().getName(), 2L, 15L, 12L, 2L);
  }

  @Test
  void namesWhatIsWrongWithAFile() throws IOException {
    byte[] good = Files.readAllBytes(record("1", LEAK));
    byte[] unfinished = good.clone();
    unfinished[64] = 1;
    assertRefused(folder.resolve("missing.jfr"), "does not exist");
    assertRefused(folder, "is not a regular file");
    assertRefused(write(new byte[0]), "is empty");
    assertRefused(write("PK".getBytes()), "is not a flight recording");
    assertRefused(write(Arrays.copyOf(good, 20)), "is cut off");
    assertRefused(write(Arrays.copyOf(good, good.length - 1)), "is cut off");
    assertRefused(write(unfinished), "is cut off");
    try (Recording withoutAgent = new Recording()) {
      withoutAgent.enable("jdk.JVMInformation");
      withoutAgent.start();
      withoutAgent.dump(folder.resolve("other.jfr"));
    }
    assertRefused(folder.resolve("other.jfr"), "has no Refscope events");
  }

  @Test
  void refusesAFileWhoseContentIsNoise() throws IOException {
    byte[] good = Files.readAllBytes(record("1", LEAK));
    for (int seed = 0; seed < 20; seed++) {
      byte[] noise = new byte[good.length];
      new Random(seed).nextBytes(noise);
      System.arraycopy(good, 0, noise, 0, 68);
      assertRefused(write(noise), "cannot be parsed");
    }
  }

  private Path write(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("bad.jfr"), bytes);
  }

  private static void assertRefused(Path file, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(file))
        .withMessageStartingWith(file + " " + reason);
  }

  /** With -Dstress the recording has 200 MB and the heap 128 MB. */
  @Test
  void readsARecordingThatIsLargerThanTheHeap() throws Exception {
    boolean full = Boolean.getBoolean("stress");
    long bytes = (full ? 200 : 40) << 20;
    Path file = folder.resolve("large.jfr");
    List<Finding> findings = Samples.many(1000);
    try (Recorder recorder = new Recorder("1", null);
        Recording recording = new Recording()) {
      recording.start();
      while (recording.getSize() < bytes) {
        for (int round = 0; round < 10; round++) {
          recorder.scan(findings.toArray(Finding[]::new));
        }
        recording.copy(true).close();
      }
      recording.dump(file);
    }
    Process tool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                full ? "-Xmx128m" : "-Xmx32m",
                "-cp",
                System.getProperty("java.class.path"),
                "dev.refscope.cli.Main",
                "report",
                file.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(tool.getInputStream().readAllBytes()))
        .contains("1,000 leaks (500,500 objects)");
    assertThat(tool.waitFor()).isEqualTo(1);
    assertThat(Files.size(file)).isGreaterThanOrEqualTo(bytes);
  }
}
