package dev.refscope.scan;

import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import dev.refscope.ledger.Lives;
import dev.refscope.site.Notices;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The thread that scans, and the one lock under which others may scan instead. */
public final class Scanner {
  private final Supplier<Scan> scans;
  private final Consumer<Snapshot> out;
  private final Notices notices;
  private final long interval;
  private final Thread thread;
  private final AtomicBoolean woken = new AtomicBoolean();
  private volatile Snapshot last =
      new Snapshot(List.of(), new Statistics(0, 0, 0, 0, 0, 0, 0, Duration.ZERO), List.of());
  private volatile boolean ended;
  private @Nullable Scan scan;

  /** Takes a supplier, so that a program's start does not wait for the scan's classes. */
  public Scanner(Supplier<Scan> scans, Duration interval, Consumer<Snapshot> out, Notices notices) {
    this.scans = scans;
    this.interval = interval.toNanos();
    this.out = out;
    this.notices = notices;
    this.thread = notices.daemon("refscope-scanner", this::run);
  }

  public void start() {
    thread.start();
  }

  /** Asks for an early look. Any thread may call it, and it does not wait. */
  public void wake() {
    if (!woken.get() && !woken.getAndSet(true)) {
      LockSupport.unpark(thread);
    }
  }

  public Snapshot last() {
    return last;
  }

  /**
   * Scans with a full collection.
   *
   * @throws IllegalStateException if that failed, so that no findings would prove nothing
   */
  public synchronized Snapshot settle() {
    try {
      perform(each -> publish(each.settling()));
    } catch (RuntimeException | Error e) {
      throw new IllegalStateException("the scan failed with " + e, e);
    }
    if (!scan().hadCollection()) {
      throw new IllegalStateException(
          "this JVM gives no collection on request, so leaks cannot be proved");
    }
    return last;
  }

  /** Works on the scan between scans. A failure is the caller's. */
  public synchronized void perform(Consumer<Scan> work) {
    if (ended) {
      throw new IllegalStateException("the agent has stopped");
    }
    work.accept(scan());
  }

  /** The last scan of all. */
  public synchronized void finish() {
    guarded(() -> publish(scan().settling()));
    end();
  }

  public void stop() throws InterruptedException {
    synchronized (this) {
      end();
    }
    thread.join(5000);
  }

  private void end() {
    guarded(() -> scan().stop());
    ended = true;
    LockSupport.unpark(thread);
  }

  private void run() {
    long due = System.nanoTime() + interval;
    while (!ended) {
      long now = System.nanoTime();
      if (now - due >= 0) {
        woken.set(false);
        guarded(() -> publish(scan().periodic()));
        // However long a scan takes, the scanner leaves most of a core to the application.
        due = System.nanoTime() + Math.max(interval, 2 * (System.nanoTime() - now));
      } else if (woken.getAndSet(false)) {
        guarded(() -> scan().early());
        rest(System.nanoTime() - now);
      } else {
        // An application may interrupt every thread that it finds.
        Thread.interrupted();
        LockSupport.parkNanos(due - now);
      }
    }
  }

  private void rest(long nanos) {
    long end = System.nanoTime() + nanos;
    while (!ended && end - System.nanoTime() > 0 && !Thread.interrupted()) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }

  private synchronized void guarded(Runnable work) {
    try {
      if (!ended) {
        work.run();
      }
    } catch (OutOfMemoryError e) {
      // The application needs the heap more. What this scan had taken from the slots is given up.
      Lives.dropped(1);
    } catch (RuntimeException | Error e) {
      notices.failed("a scan", e, "the objects that it was looking at are not reported");
    }
  }

  private void publish(Snapshot snapshot) {
    last = snapshot;
    out.accept(snapshot);
  }

  private Scan scan() {
    if (scan == null) {
      scan = scans.get();
    }
    return scan;
  }
}
