package dev.refscope.jfr;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * Brings findings to every recording, whenever it starts. Load this class only where the module
 * jdk.jfr is present.
 *
 * <p>At exit the recorder holds its lock while it waits for the last scan. So {@link #found} and
 * {@link #scanned}, which run inside scans, never call anything that takes that lock.
 */
public final class Flight implements FlightRecorderListener {
  private static final long REPEAT_AFTER_NANOS = 60_000_000_000L;
  private static final long REPEAT_AFTER_CHUNKS = 50;

  /** A finding, with the time and the chunk of its last event. */
  private record Known(Finding finding, long nanos, long chunk) {}

  private final Source source;
  private final Map<String, Known> known = new ConcurrentHashMap<>();
  private final AtomicLong chunks = new AtomicLong();
  private volatile @Nullable Events events;
  private volatile @Nullable RecordingFileKeeper keeper;

  /** Whether the next scan ends with a save. The first does, to replace an earlier run's file. */
  private volatile boolean unsaved = true;

  public Flight(Source source) {
    this.source = source;
  }

  /** Waits for a recorder; with a file, also keeps a recording of its own there. */
  public void start(@Nullable Path file) {
    FlightRecorder.addListener(this);
    if (file != null) {
      keep(file);
    }
  }

  /** Starts a recording that is kept in this file. Call it at most once. */
  public void keep(Path file) {
    RecordingFileKeeper started = new RecordingFileKeeper(file, source);
    keeper = started;
    known.values().forEach(old -> started.journal.add(old.finding()));
    updateTap();
  }

  public void found(Finding finding, boolean isNew) {
    finding.supersedes().forEach(known::remove);
    Known before = known.put(finding.fingerprint(), now(finding));
    Events current = events;
    if (current != null) {
      current.emit(finding);
    }
    RecordingFileKeeper own = keeper;
    if (own != null) {
      own.journal.add(finding);
      if (isNew || before == null || before.finding().certain() != finding.certain()) {
        unsaved = true;
        save(own);
      }
    }
  }

  public void scanned(Snapshot snapshot) {
    Events current = events;
    if (current != null) {
      current.emit(snapshot);
    }
    RecordingFileKeeper own = keeper;
    if (own != null) {
      own.journal.add(snapshot);
      if (unsaved) {
        unsaved = false;
        save(own);
      }
    }
  }

  /** At exit only the last save is worth waiting for. */
  private static void save(RecordingFileKeeper own) {
    if (!isExiting()) {
      own.saveSoon();
    }
  }

  /** Writes the file, if there is one, for the last time. */
  public void closeFile() {
    RecordingFileKeeper own = keeper;
    if (own != null) {
      own.close();
    }
  }

  /** Writes the file, if there is one, and leaves nothing of the agent in the recorder. */
  public void stop() {
    closeFile();
    FlightRecorder.removeListener(this);
    Events current = events;
    events = null;
    if (current != null) {
      current.unregister();
    }
  }

  @Override
  public void recorderInitialized(FlightRecorder recorder) {
    try {
      events = new Events(source, this::chunkEnds);
      updateTap();
    } catch (RuntimeException | LinkageError e) {
      source.notice("recordings will have no Refscope events: " + e);
    }
  }

  @Override
  public void recordingStateChanged(Recording recording) {
    Events current = events;
    if (current == null) {
      return;
    }
    current.forgetStrings();
    updateTap();
    if (recording.getState() == RecordingState.RUNNING) {
      repeat(current, true);
    }
  }

  private void updateTap() {
    RecordingFileKeeper own = keeper;
    source.tap(new EventTap(own == null ? null : own.journal));
  }

  /** The only place where events still reach a recording that is dumped on exit. */
  private void chunkEnds() {
    if (isExiting()) {
      source.finish();
    }
    Events current = events;
    if (current != null) {
      // A recording with a maximum age or size forgets its old chunks.
      chunks.incrementAndGet();
      repeat(current, false);
      current.emitStatistics();
    }
  }

  private void repeat(Events to, boolean all) {
    for (Known old : List.copyOf(known.values())) {
      Known fresh = now(old.finding());
      boolean due =
          fresh.nanos() - old.nanos() >= REPEAT_AFTER_NANOS
              || fresh.chunk() - old.chunk() >= REPEAT_AFTER_CHUNKS;
      if ((all || due) && known.replace(old.finding().fingerprint(), old, fresh)) {
        to.emit(old.finding());
      }
    }
  }

  private Known now(Finding finding) {
    return new Known(finding, System.nanoTime(), chunks.get());
  }

  private static boolean isExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException shutdownInProgress) {
      return true;
    }
  }
}
