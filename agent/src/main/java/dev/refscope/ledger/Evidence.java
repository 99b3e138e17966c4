package dev.refscope.ledger;

import dev.refscope.hooks.Word;
import dev.refscope.site.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the ledger has about one life, and nothing that leads to its object.
 *
 * @param previous the trail of the same object's previous life; may be empty
 * @param tallies the steps that came after the trail, if the life outgrew it
 * @param unreleased the sites of retains whose named holders have not released
 * @param count the strong count, where it is known
 */
public record Evidence(
    Shape shape,
    Trail trail,
    Trail previous,
    List<Tally> tallies,
    List<Step> unreleased,
    int count) {

  /** How often one step followed another on the threads of one name. */
  public record Tally(Step before, Step step, String thread, long times) {}

  static Evidence of(
      Shape shape, long word, @Nullable Tallies tallies, List<Step> unreleased, int count) {
    return new Evidence(
        shape,
        Trails.byId(Word.state(word)),
        Trails.byId(Word.previous(word)),
        tallies == null ? List.of() : tallies.snapshot(),
        unreleased,
        count);
  }
}
