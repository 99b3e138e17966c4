package dev.refscope.finding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bug, as known at one moment. A later finding with the same fingerprint replaces it.
 *
 * @param fingerprint eight hex digits, equal for the same bug across runs and machines
 * @param certain false for a warning: growth, or a cycle that is still reachable
 * @param objects how many objects the bug has hit so far
 * @param bytes their size, or 0 where that is unknown
 * @param bornAt the first application frame that had the object, or empty
 * @param partialHistory whether the object was older than the agent
 * @param consequences what was lost only because of this bug
 * @param stack a sampled stack at the suspect or the fault, innermost frame first; may be empty
 * @param supersedes fingerprints of the warnings that this finding settles
 */
public record Finding(
    Kind kind,
    String fingerprint,
    boolean certain,
    String objectClass,
    long objects,
    long bytes,
    Blame blame,
    String bornAt,
    List<Moment> history,
    boolean partialHistory,
    @Nullable Cycle cycle,
    List<Consequence> consequences,
    List<String> stack,
    List<String> supersedes) {

  public Finding {
    history = List.copyOf(history);
    consequences = List.copyOf(consequences);
    stack = List.copyOf(stack);
    supersedes = List.copyOf(supersedes);
  }

  /** The same bug with other totals. */
  public Finding withExtent(long newObjects, long newBytes) {
    return withExtent(newObjects, newBytes, consequences);
  }

  public Finding withExtent(long newObjects, long newBytes, List<Consequence> newConsequences) {
    return new Finding(
        kind,
        fingerprint,
        certain,
        objectClass,
        newObjects,
        newBytes,
        blame,
        bornAt,
        history,
        partialHistory,
        cycle,
        newConsequences,
        stack,
        supersedes);
  }
}
