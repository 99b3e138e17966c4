package bench.programs;

import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;

/** Records the agent's last events. It starts after the measurement, which JFR would disturb. */
public final class ExitRecording {
  /** The system property that names the directory to write to. Without it nothing is recorded. */
  public static final String DIRECTORY = "bench.recordings";

  private ExitRecording() {}

  public static void start() throws IOException {
    String directory = System.getProperty(DIRECTORY);
    if (directory != null) {
      Recording recording = new Recording();
      recording.setDestination(Path.of(directory, ProcessHandle.current().pid() + ".jfr"));
      recording.setDumpOnExit(true);
      recording.start();
    }
  }
}
