package dev.refscope.finding;

import java.util.List;

/**
 * All that the agent knows after a scan.
 *
 * @param findings every finding so far, without the warnings that were superseded
 * @param census the largest groups of live objects
 */
public record Snapshot(List<Finding> findings, Statistics statistics, List<CensusRow> census) {

  public Snapshot {
    findings = List.copyOf(findings);
    census = List.copyOf(census);
  }
}
