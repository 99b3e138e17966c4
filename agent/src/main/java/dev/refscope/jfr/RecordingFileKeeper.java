package dev.refscope.jfr;

import dev.refscope.report.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Keeps a journal in a file. Each save replaces the file with a complete one. */
final class RecordingFileKeeper {
  /** So that a storm of findings keeps the writer busy for a fifth of the time at most. */
  private static final int REST_PER_WORK = 4;

  final Journal journal;
  private final Path file;
  private final Source source;
  private final Semaphore wanted = new Semaphore(0);
  private final Thread writer = new Thread(null, this::keep, "refscope-recording", 0, false);
  private volatile boolean closed;
  private boolean complained;

  RecordingFileKeeper(Path file, Source source) {
    this.file = file;
    this.source = source;
    journal = new Journal(source.run());
    writer.setDaemon(true);
    writer.setContextClassLoader(null);
    writer.start();
  }

  void saveSoon() {
    wanted.release();
  }

  /** Waits for a save that is under way, and saves for the last time. */
  synchronized void close() {
    journal.add(source.statistics());
    save();
    closed = true;
    wanted.release();
    LockSupport.unpark(writer);
  }

  private void keep() {
    while (!closed) {
      wanted.acquireUninterruptibly();
      wanted.drainPermits();
      // An application may interrupt every thread that it finds.
      Thread.interrupted();
      long start = System.nanoTime();
      save();
      LockSupport.parkNanos(closed ? 0 : REST_PER_WORK * (System.nanoTime() - start));
    }
  }

  private synchronized void save() {
    if (closed) {
      return;
    }
    try (WholeFile whole = new WholeFile(file)) {
      new RecordingWriter(new Schema(), journal.start).write(journal.entries(), whole.draft());
      whole.commit();
    } catch (IOException e) {
      complain(e);
    } catch (ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | VirtualMachineError e) {
      complain(new IOException(e));
    }
  }

  private void complain(IOException cause) {
    if (!complained) {
      complained = true;
      source.notice(WholeFile.cannotWrite(file, cause) + "; what was saved before is kept");
    }
  }
}
