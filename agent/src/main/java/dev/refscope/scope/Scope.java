package dev.refscope.scope;

import dev.refscope.ledger.Life;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test, an assertion, or something that contains them, up to the whole run. */
public final class Scope {
  private static final int MAX_STACKS = 20_000;
  private static final int MAX_STACKS_KEPT = 2048;
  private static final int LEAST_ROOM = 256;

  final @Nullable Scope parent;
  final boolean isTest;

  /** Its test method as {@link TestCode} names it, or empty. */
  final String method;

  /** A thread that runs this scope itself. */
  final Actor self = new Actor(List.of(this), true, null, null);

  volatile boolean isOpen = true;

  /** Whether a misuse or a loss may be its own. A check that finds this unset takes no lock. */
  volatile boolean isTroubled;

  volatile boolean hadChildren;

  /** Guarded by {@link Threads}. */
  int openChildren;

  private final String name;
  private volatile @Nullable Mode mode;

  /** What it may have made. */
  private final List<Life> lives = new ArrayList<>();

  private int room = LEAST_ROOM;
  private int stacks;

  Scope(@Nullable Scope parent, String name, boolean isTest, String method) {
    this.parent = parent;
    this.name = name;
    this.isTest = isTest;
    this.method = method;
  }

  public boolean isTest() {
    return isTest;
  }

  /** With null, it has its parent's mode. */
  public void setMode(@Nullable Mode mode) {
    this.mode = mode;
  }

  Mode mode() {
    Mode own = mode;
    return own != null ? own : parent == null ? Mode.OFF : parent.mode();
  }

  /**
   * The mode for something that one of these scopes did. The mildest test decides, or else a known
   * leak in a test that has opted out would fail the run.
   */
  static Mode modeOf(List<Scope> owners) {
    boolean anyTest = owners.stream().anyMatch(owner -> owner.isTest);
    return owners.stream()
        .filter(owner -> owner.isTest || !anyTest)
        .map(Scope::mode)
        .min(Mode::compareTo)
        .orElse(Mode.OFF);
  }

  /** Whether this scope has to answer for something that one of these did. */
  boolean answersFor(List<Scope> owners) {
    return !owners.isEmpty() && owners.stream().allMatch(this::contains);
  }

  private boolean contains(@Nullable Scope other) {
    return other != null && (equals(other) || contains(other.parent));
  }

  /** Whether its code is in this test method, as a dynamic test's is in its factory. */
  boolean isIn(String testMethod) {
    return method.equals(testMethod) || (parent != null && parent.isIn(testMethod));
  }

  /** Whether one more birth may have a stack, which costs time and memory. */
  synchronized boolean takeStack() {
    return lives.size() < MAX_STACKS_KEPT && stacks < MAX_STACKS && ++stacks > 0;
  }

  synchronized void add(Life life) {
    lives.add(life);
    if (lives.size() >= room) {
      dropEnded();
      room = Math.max(LEAST_ROOM, 2 * lives.size());
    }
  }

  /** The lives that have not ended. One may be there twice. */
  synchronized List<Life> living() {
    dropEnded();
    return List.copyOf(lives);
  }

  /** Leaves what is still alive to its parent. */
  void bequeath() {
    Collection<Life> left;
    synchronized (this) {
      left = living();
      lives.clear();
    }
    if (parent != null) {
      left.forEach(parent::add);
    }
  }

  private void dropEnded() {
    lives.removeIf(
        life -> {
          if (life.hasEnded() && life.owner() instanceof Origin origin) {
            origin.forgetStack();
          }
          return life.hasEnded();
        });
  }

  /** Its name after those of the scopes around it, without the run's. */
  @Override
  public String toString() {
    return parent == null || parent.parent == null ? name : parent + " > " + name;
  }
}
