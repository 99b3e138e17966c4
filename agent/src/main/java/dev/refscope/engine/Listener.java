package dev.refscope.engine;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;

/** Hears what the engine finds. */
public interface Listener {

  /** A finding that is new, or whose objects rose in this scan. Calls never overlap. */
  void found(Finding finding, boolean isNew);

  /** The end of a scan, after its findings. */
  void scanned(Snapshot snapshot);

  /**
   * One line for the user: what is tracked, or what failed. Each is said once, on any thread, even
   * one that is loading a class.
   */
  void notice(String message);
}
