package dev.refscope.finding;

import java.time.Duration;

/**
 * The agent's counters after a scan.
 *
 * @param tracked lives so far
 * @param live objects with a count now
 * @param dropped lives given up to spare the application's memory
 * @param trails distinct histories in the ledger
 * @param collections collections that the agent asked for
 */
public record Statistics(
    long tracked,
    long live,
    long liveBytes,
    long dropped,
    long trails,
    long scans,
    long collections,
    Duration scanTime) {}
