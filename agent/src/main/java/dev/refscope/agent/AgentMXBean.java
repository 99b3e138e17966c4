package dev.refscope.agent;

/** The bean {@code dev.refscope:type=Agent}. Its counters are those of the last scan. */
public interface AgentMXBean {

  /** Lives so far. */
  long getTracked();

  long getLive();

  long getLiveBytes();

  /** Lives given up to spare the application's memory. */
  long getDropped();

  long getScans();

  /** Garbage collections that the agent asked for. */
  long getCollections();

  long getScanMillis();

  /** Certain findings. */
  long getFindings();

  long getWarnings();

  /** The text report of the last scan. */
  String report();

  /** Scans now, with a collection that may stop the world, and returns the text report. */
  String scan();
}
