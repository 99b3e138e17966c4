package dev.refscope.scan;

import dev.refscope.ledger.Life;
import dev.refscope.site.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears, during a scan, of each object that a bug hits. A finding has only their total. */
public interface Witness {
  Witness NONE = new Witness() {};

  /**
   * A life was lost.
   *
   * @param consequence the class that it is listed under, if it only followed from the bug
   */
  default void lost(String fingerprint, Life life, @Nullable String consequence) {}

  /** An actor misused objects or a pool, which showed at this stack. */
  default void misused(
      String fingerprint,
      @Nullable Object actor,
      @Nullable Place suspect,
      List<Place> stack,
      long objects) {}
}
