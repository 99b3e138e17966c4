package dev.refscope.jfr;

import dev.refscope.report.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * The agent's own recording. It has no destination, because the recorder would empty that file at
 * once; each save replaces the file with a complete one.
 */
final class RecordingFileKeeper implements FlightRecorderListener {
  private static final long MAX_BYTES = 32 << 20;
  private static final long PAUSE_MILLIS = 200;

  private final Path file;
  private final Source source;
  private final Recording recording = new Recording();
  private final Semaphore requests = new Semaphore(0);
  private final AtomicBoolean failing = new AtomicBoolean();
  private final Thread writer;
  private volatile boolean stopped;
  private volatile @Nullable WholeFile inProgress;

  RecordingFileKeeper(Path file, Source source) {
    this.file = file;
    this.source = source;
    recording.setName("Refscope");
    recording.setMaxSize(MAX_BYTES);
    FlightRecorder.addListener(this);
    recording.start();
    writer = new Thread(null, this::saveOnRequest, "refscope-recording", 0, false);
    writer.setDaemon(true);
    writer.start();
  }

  void saveSoon() {
    requests.release();
  }

  void close() {
    // Closing a running recording would discard it before any listener hears of it.
    if (recording.getState() == RecordingState.RUNNING) {
      recording.stop();
    }
    recording.close();
    FlightRecorder.removeListener(this);
  }

  /** At exit the recorder stops every recording just before it deletes their data. */
  @Override
  public void recordingStateChanged(Recording changed) {
    if (changed.getId() != recording.getId()
        || changed.getState().compareTo(RecordingState.STOPPED) < 0
        || stopped) {
      return;
    }
    synchronized (this) {
      stopped = true;
    }
    requests.release();
    if (changed.getState() == RecordingState.STOPPED) {
      save(true);
    } else {
      source.notice("the recording was closed from outside, so " + file + " stays as it is");
    }
  }

  private void saveOnRequest() {
    try {
      for (requests.acquire(); !stopped; requests.acquire()) {
        requests.drainPermits();
        save(false);
        Thread.sleep(PAUSE_MILLIS);
        if (stopped) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void save(boolean last) {
    // The JVM will not wait for the writer to remove its draft.
    WholeFile overtaken = last ? inProgress : null;
    try (overtaken;
        WholeFile whole = new WholeFile(file)) {
      inProgress = whole;
      recording.dump(whole.draft());
      synchronized (this) {
        if (last || !stopped) {
          whole.commit();
        }
      }
    } catch (IOException | RuntimeException e) {
      if ((last || !stopped) && !failing.getAndSet(true)) {
        IOException cause = e instanceof IOException io ? io : new IOException(e);
        source.notice(WholeFile.cannotWrite(file, cause) + "; what was saved before is kept");
      }
    }
  }
}
