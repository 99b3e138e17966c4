package dev.refscope.hooks;

import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The way from the kind of value that a site saw first to its word, through up to three views. They
 * are written out because the JIT folds fields before it would unroll a loop.
 */
public record Shortcut(
    @Nullable Hop outer,
    @Nullable Hop middle,
    @Nullable Hop inner,
    @Nullable Hop end,
    @Nullable Counted counted) {
  public static final int MAX_VIEWS = 3;

  /** For a site whose values have no simple way. */
  public static final Shortcut NONE = new Shortcut(null, null, null, null, null);

  /**
   * Takes the step if the value is of that kind and the tables have it, and says whether it did.
   */
  @ForceInline
  boolean take(Object value, int site) {
    Object at = value;
    if (outer != null) {
      at = outer.open(at);
      if (middle != null) {
        at = middle.open(at);
        at = inner == null ? at : inner.open(at);
      }
    }
    Class<?> root = end == null ? null : end.expected();
    return root != null && counted != null && root.isInstance(at) && counted.takeAtSite(at, site);
  }
}
