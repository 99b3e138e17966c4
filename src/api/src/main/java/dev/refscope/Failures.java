package dev.refscope;

import org.jspecify.annotations.Nullable;

/** Lets a series of releases run to its end although some of them throw. */
final class Failures {
  private Failures() {}

  /** Returns the first failure, with later ones suppressed under it. */
  @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
  static Throwable add(@Nullable Throwable first, Throwable next) {
    if (first == null) {
      return next;
    }
    if (first != next) {
      first.addSuppressed(next);
    }
    return first;
  }

  /** Throws the failure unwrapped, if there is one. */
  @SuppressWarnings("unchecked") // Other JVM languages throw checked exceptions from any method.
  static <T extends Throwable> void rethrow(@Nullable Throwable failure) throws T {
    if (failure != null) {
      throw (T) failure;
    }
  }

  /** Runs {@code undo} after {@code failure}, which stays the one to be thrown. */
  static void undoAfter(Throwable failure, Runnable undo) {
    try {
      undo.run();
    } catch (Throwable next) {
      add(failure, next);
    }
  }
}
