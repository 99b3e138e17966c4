package dev.refscope.jfr;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Statistics;
import dev.refscope.finding.Tap;
import dev.refscope.report.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.jfr.Recording;

/** Stands where the engine would, and feeds hand-built findings to this JVM's real recorder. */
final class Recorder implements Source, AutoCloseable {
  final Flight flight = new Flight(this);
  final List<String> notices = new CopyOnWriteArrayList<>();
  volatile Tap tap;
  private final String run;

  Recorder(String run, Path ownFile) {
    this.run = run;
    flight.start(ownFile);
  }

  /** Records one run of one scan that has these findings. */
  static Path record(Path file, String run, Finding... findings) throws IOException {
    try (Recorder recorder = new Recorder(run, null);
        Recording recording = new Recording()) {
      recording.start();
      recorder.scan(findings);
      recording.dump(file);
    }
    return file;
  }

  void scan(Finding... findings) {
    for (Finding finding : findings) {
      flight.found(finding, true);
    }
    flight.scanned(Samples.snapshot(findings));
  }

  @Override
  public String run() {
    return run;
  }

  @Override
  public Statistics statistics() {
    return Samples.statistics(5);
  }

  @Override
  public void finish() {}

  @Override
  public void open(Module module, String packageName) {}

  @Override
  public void tap(Tap wanted) {
    tap = wanted;
  }

  @Override
  public void notice(String message) {
    notices.add(message);
  }

  @Override
  public void close() {
    flight.stop();
  }
}
