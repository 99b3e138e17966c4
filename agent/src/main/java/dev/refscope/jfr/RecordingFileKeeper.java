package dev.refscope.jfr;

import dev.refscope.report.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
  private static final long PAUSE_MILLIS = 50;

  private final Path file;
  private final Source source;
  private final Recording recording;
  private final DiskReserve reserve = new DiskReserve();
  private final AtomicBoolean wanted = new AtomicBoolean();
  private final AtomicBoolean complained = new AtomicBoolean();
  private volatile boolean stopped;
  private volatile @Nullable WholeFile inProgress;

  RecordingFileKeeper(Path file, Source source) throws IOException {
    this.file = file;
    this.source = source;
    recording = new Recording();
    recording.setName("Refscope");
    recording.setMaxSize(MAX_BYTES);
    FlightRecorder.addListener(this);
    recording.start();
    Thread writer = new Thread(null, this::keep, "refscope-recording", 0, false);
    writer.setDaemon(true);
    writer.start();
  }

  void saveSoon() {
    wanted.set(true);
  }

  private void stop() {
    reserve.release();
    try {
      recording.stop();
    } catch (IllegalStateException expected) {
      // It has been stopped already.
    }
  }

  void close() {
    // Closing a running recording would discard it before any listener hears of it.
    stop();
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
    reserve.release();
    if (changed.getState() == RecordingState.STOPPED) {
      save(true);
    } else {
      source.notice("the recording was closed from outside, so " + file + " stays as it is");
    }
  }

  private void keep() {
    try {
      while (!stopped) {
        if (reserve.isLow()) {
          complain(new IOException(reserve.shortage()));
          stop();
        } else if (wanted.getAndSet(false)) {
          save(false);
        }
        Thread.sleep(PAUSE_MILLIS);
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
      // Recording.dump would hide the cause of a failure.
      try (Recording copy = last ? null : recording.copy(true);
          InputStream data = (copy == null ? recording : copy).getStream(null, null);
          OutputStream out = Files.newOutputStream(whole.draft(), StandardOpenOption.WRITE)) {
        data.transferTo(out);
      }
      synchronized (this) {
        if (last || !stopped) {
          whole.commit();
        }
      }
    } catch (IOException | RuntimeException e) {
      if (last || !stopped) {
        complain(e instanceof IOException io ? io : new IOException(e));
      }
    }
  }

  private void complain(IOException cause) {
    if (!complained.getAndSet(true)) {
      source.notice(WholeFile.cannotWrite(file, cause) + "; what was saved before is kept");
    }
  }
}
