package dev.refscope.blame;

import dev.refscope.site.Source;
import org.jspecify.annotations.Nullable;

/** A release, or a gift of a count, and whether the spender had one. */
final class Spend {
  /** The spender's right to the count. */
  enum Standing {
    EARNED,
    /** It had only borrowed the object. */
    LENT,
    /** It had already released its count, or given it away. */
    TWICE,
    UNEARNED
  }

  /** The site's step; for a release without a site, the release itself. */
  final int at;

  final @Nullable Call call;
  final boolean isRelease;

  /** Whether it is a plain call, which only the callee's code makes a gift. */
  final boolean implied;

  final Standing standing;

  /** The same call's spend before this one. */
  final @Nullable Spend earlier;

  Source variable = Source.UNKNOWN;
  int line;

  /** Whether the count's rightful holder went on to spend it too. */
  boolean contested;

  /** The step that kept the object without a count, if this spend took it from there; else -1. */
  int keptAt = -1;

  Spend(int at, @Nullable Call call, boolean isRelease, boolean implied, Standing standing) {
    this.at = at;
    this.call = call;
    this.isRelease = isRelease;
    this.implied = implied;
    this.standing = standing;
    this.earlier = call == null ? null : call.lastSpend;
  }
}
