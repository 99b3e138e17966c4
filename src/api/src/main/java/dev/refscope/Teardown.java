package dev.refscope;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the callbacks that follow a last release. They release other objects in turn, so past a
 * fixed depth they are queued, and a chain of any length needs only a bounded stack.
 */
final class Teardown {
  static final int MAX_DEPTH = 32;

  private static final ThreadLocal<Teardown> CURRENT = ThreadLocal.withInitial(Teardown::new);

  private int depth;
  private @Nullable Queue<Runnable> queued;

  private Teardown() {}

  static <T> void run(T object, Consumer<T> step) {
    Teardown teardown = CURRENT.get();
    if (teardown.depth >= MAX_DEPTH) {
      teardown.queue(() -> step.accept(object));
      return;
    }
    Throwable failure = null;
    teardown.depth++;
    try {
      step.accept(object);
    } catch (Throwable thrown) {
      failure = thrown;
    }
    try {
      if (teardown.depth == 1) {
        failure = teardown.runQueued(failure);
      }
    } finally {
      teardown.depth--;
    }
    Failures.<RuntimeException>rethrow(failure);
  }

  private void queue(Runnable step) {
    if (queued == null) {
      queued = new ArrayDeque<>();
    }
    queued.add(step);
  }

  private @Nullable Throwable runQueued(@Nullable Throwable earlier) {
    Queue<Runnable> steps = queued;
    if (steps == null) {
      return earlier;
    }
    Throwable failure = earlier;
    while (!steps.isEmpty()) {
      try {
        steps.remove().run();
      } catch (Throwable thrown) {
        failure = Failures.add(failure, thrown);
      }
    }
    queued = null;
    return failure;
  }
}
