package dev.refscope.scope;

import dev.refscope.ledger.Births;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Lives;
import dev.refscope.ledger.Pools;
import dev.refscope.scan.Scanner;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Follows which test each object and each misuse belongs to, and tells a test of its own. */
public final class Scopes {
  private final Scanner scanner;
  private final BooleanSupplier hookFailed;
  private final Threads threads;
  private final TestCode code = new TestCode();
  private final Owners owners = new Owners(code);
  private final Charges charges;
  private final Trial trial;

  /** From now on every life gets a record at birth. */
  public Scopes(
      Scanner scanner, Instrumentation jvm, Frameworks frameworks, BooleanSupplier hookFailed) {
    this.scanner = scanner;
    this.hookFailed = hookFailed;
    threads = new Threads(frameworks);
    trial = new Trial(scanner, new Keepers(jvm, frameworks));
    charges = new Charges(owners, trial::noteLost);
    scanner.perform(scan -> scan.setWitness(charges));
    Births.observe(new Observer());
  }

  /** Says that no test has run yet, so that none has opened a pool. */
  public void expectFirstTest() {
    Pools.assumeNoneOlder();
  }

  /** Opens a scope with its parent's mode. */
  public Scope open(@Nullable Scope parent, String name, boolean isTest, @Nullable Method method) {
    Scope scope = new Scope(parent, name, isTest, method == null ? "" : TestCode.nameOf(method));
    if (method != null) {
      code.add(method, scope);
    }
    threads.open(scope);
    return scope;
  }

  /** Says that the current thread runs this scope, until it leaves or that is closed. */
  public void enter(Scope scope) {
    threads.enter(scope);
  }

  public void leave(Scope scope) {
    threads.leave(scope);
  }

  /** The scope that the current thread runs. */
  public @Nullable Scope current() {
    return threads.current();
  }

  /**
   * The bugs of a scope that has done its work: its own, those that its children made and that
   * showed too late for them, and those that may be any of its children's.
   *
   * @param last whether no scope around it may be checked
   */
  public List<Charge> check(Scope scope, Surroundings around, boolean last) {
    if (hookFailed.getAsBoolean()) {
      throw new IllegalStateException("the agent has failed, and said why on standard error");
    }
    // A test may leave its thread interrupted, and then nothing could wait.
    boolean interrupted = Thread.interrupted();
    try {
      if (scope.isTroubled) {
        Pools.expectClosed(scope.self);
      }
      if (!survivors(scope).isEmpty()) {
        trial.hold(() -> survivors(scope), around, last);
      }
      List<Charge> own = new ArrayList<>();
      if (scope.isTroubled || scope.hadChildren || !scope.isTest) {
        scanner.perform(scan -> own.addAll(charges.take(scope, scan.findings())));
      }
      return own;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  public void close(Scope scope) {
    threads.close(scope);
    scope.bequeath();
  }

  private Set<Life> survivors(Scope scope) {
    Set<Life> survivors = new HashSet<>();
    for (Life life : scope.living()) {
      if (!life.trail().isExempt() && life.owner() instanceof Origin origin) {
        List<Scope> known = Owners.now(owners.of(life), origin.actor);
        if (scope.answersFor(known) && Scope.modeOf(known) != Mode.OFF) {
          survivors.add(life);
        }
      }
    }
    return survivors;
  }

  private final class Observer implements Births.Observer {
    @Override
    public void born(Life life) {
      Actor actor = threads.actor();
      if (actor != null) {
        life.setOwner(new Origin(actor, actor.candidates().get(0).takeStack()));
        actor.candidates().forEach(scope -> scope.add(life));
      }
      if (Lives.isNearlyFull()) {
        scanner.wake();
      }
    }

    /** A shared thread that misuses a running test's object does so for that test. */
    @Override
    public @Nullable Object actor(@Nullable Life life) {
      Actor actor = threads.actor();
      if (actor != null
          && life != null
          && life.owner() instanceof Origin origin
          && origin.actor.direct()
          && actor.candidates().containsAll(origin.actor.candidates())) {
        actor = origin.actor;
      }
      if (actor != null) {
        actor.trouble();
      }
      return actor;
    }
  }
}
