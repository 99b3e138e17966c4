package dev.refscope.weave;

import dev.refscope.profile.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Why a class that should be tracked cannot be.
 *
 * @param origin the line of a profile that does not fit, if there is one
 */
record Problem(String reason, @Nullable Origin origin) {
  String text() {
    return origin == null ? reason : origin.complaint(reason);
  }
}
