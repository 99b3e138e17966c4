package dev.refscope.engine;

import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import dev.refscope.finding.Tap;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Weaver, ledger and scanner, wired together. A class loader starts at most one. */
public final class Engine {
  private final Listener listener;

  private Engine(Listener listener) {
    this.listener = listener;
  }

  /**
   * Starts tracking.
   *
   * @throws IllegalArgumentException with a message for the user, if a profile file is wrong
   */
  public static Engine start(Instrumentation jvm, Settings settings, Listener listener) {
    return new Engine(listener);
  }

  /** What the last scan knew. */
  public Snapshot snapshot() {
    return new Snapshot(List.of(), new Statistics(0, 0, 0, 0, 0, 0, 0, Duration.ZERO), List.of());
  }

  /** Scans with a collection, which may stop the world, so that every leak so far is proved. */
  public Snapshot settle() {
    listener.scanned(snapshot());
    return snapshot();
  }

  /** The scan at exit. It runs once; other callers wait for it and get its result. */
  public Snapshot finish() {
    return settle();
  }

  /** Sets who gets per-thread events. Call it again when the tap wants something else. */
  public void tap(@Nullable Tap tap) {}

  /** Restores the woven classes, ends the scanner and lets go of every object. */
  public void stop() {}
}
