package dev.refscope.scope;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** Knows which scopes are running, and on which threads. */
final class Threads {
  /** One thread's own. */
  private static final class Worker {
    final @Nullable Scope starter;
    final Deque<Scope> entered = new ArrayDeque<>(0);
    @Nullable Boolean runsTests;

    Worker(@Nullable Scope starter) {
      this.starter = starter;
    }

    void forgetClosed() {
      while (!entered.isEmpty() && !entered.peek().isOpen) {
        entered.pop();
      }
    }

    @Nullable Scope scope() {
      forgetClosed();
      return entered.peek();
    }
  }

  private static final class Workers extends InheritableThreadLocal<Worker> {
    @Override
    protected Worker initialValue() {
      return new Worker(null);
    }

    @Override
    protected Worker childValue(Worker maker) {
      Scope scope = maker.scope();
      return new Worker(scope != null ? scope : maker.starter);
    }
  }

  private static final Workers WORKERS = new Workers();

  private final Frameworks frameworks;
  private final List<Scope> open = new ArrayList<>();

  /** The open scopes that are not just waiting for their children. */
  private volatile List<Scope> running = List.of();

  Threads(Frameworks frameworks) {
    this.frameworks = frameworks;
  }

  /** Has the current thread run this scope until it leaves or the scope is closed. */
  void enter(Scope scope) {
    Worker worker = WORKERS.get();
    worker.forgetClosed();
    worker.entered.push(scope);
  }

  void leave(Scope scope) {
    WORKERS.get().entered.removeFirstOccurrence(scope);
  }

  @Nullable Scope current() {
    return WORKERS.get().scope();
  }

  synchronized void open(Scope scope) {
    open.add(scope);
    update(scope, 1);
  }

  synchronized void close(Scope scope) {
    if (open.remove(scope)) {
      scope.isOpen = false;
      update(scope, -1);
    }
  }

  private void update(Scope scope, int change) {
    if (scope.parent != null) {
      scope.parent.openChildren += change;
      scope.parent.hadChildren = true;
    }
    running = open.stream().filter(each -> each.openChildren == 0).toList();
  }

  /** For whom the current thread may be working; null if for no scope. */
  @Nullable Actor actor() {
    Worker worker = WORKERS.get();
    Scope own = worker.scope();
    if (own != null) {
      return own.self;
    }
    List<Scope> candidates = running;
    return candidates.isEmpty() || runsTests(worker)
        ? null
        : new Actor(candidates, false, worker.starter, Thread.currentThread());
  }

  /** A fork-join worker may run a test now, and a part of some test's parallel stream next. */
  private boolean runsTests(Worker worker) {
    if (worker.runsTests == null || Thread.currentThread() instanceof ForkJoinWorkerThread) {
      worker.runsTests =
          StackWalker.getInstance()
              .walk(frames -> frames.anyMatch(frame -> frameworks.isRunner(frame.getClassName())));
    }
    return worker.runsTests;
  }
}
