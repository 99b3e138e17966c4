package dev.refscope.site;

import java.util.List;

/**
 * A woven class that keeps a count for itself and its subclasses.
 *
 * @param id what its hooks pass; 0 if the ids have run out
 * @param countPaths the field that holds the count: the first of these that exists
 * @param hasFields whether it was loaded under the agent, and so has the ledger's fields
 */
public record Counter(
    int id, List<String> countPaths, List<String> weakCountPaths, boolean hasFields) {
  /**
   * Stands for a subclass whose release neither changes the count that it inherits nor calls on.
   */
  public static final Counter BYPASSED = new Counter(0, List.of(), List.of(), false);

  /** The injected field that holds a life's place on its trail. */
  public static final String WORD_FIELD = "refscope$word";

  /** The injected field that holds a life's record, if it has one. */
  public static final String LIFE_FIELD = "refscope$life";
}
