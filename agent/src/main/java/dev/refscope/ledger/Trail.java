package dev.refscope.ledger;

import dev.refscope.hooks.Word;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a life so far, shared by every life that took the same ones. A trail is its parent
 * and one more step.
 */
public final class Trail {
  /** With more counts than this, loops fold even if they change the count. */
  static final int MAX_EXACT_COUNT = 4;

  /** Past this many, healthy deaths are not counted, so that the trail is only read. */
  static final int ENOUGH_DEATHS = 200;

  final int id;
  final int length;
  final int count;
  final int threads;
  final int stepsAfterDeath;

  // Racy by design: a lost update costs one sample, or one death in a statistic.
  int livesToWatch;
  int birthsToSample;
  int deaths;
  int faults;

  /** At the birth site of handles, the class of what one of them pointed to. */
  @Nullable String targetClass;

  private final @Nullable Trail parent;
  private final @Nullable Step step;
  private final @Nullable Trail birthSite;
  private final boolean faulted;
  private final boolean exempt;
  private final boolean partial;
  private final boolean crowded;
  private final List<Place> stack;
  private volatile boolean suspected;

  /** The empty trail. */
  Trail(int id) {
    this.id = id;
    parent = null;
    step = null;
    birthSite = null;
    length = count = threads = stepsAfterDeath = 0;
    faulted = exempt = partial = crowded = false;
    stack = List.of();
  }

  Trail(int index, Trail parent, Step step, List<Place> stack) {
    Action action = step.action();
    this.id = index << 1 | (parent.isDead() || action == Action.DEATH ? 1 : 0);
    this.parent = parent;
    this.step = step;
    this.stack = stack;
    length = parent.length + 1;
    count = parent.count + step.change();
    threads = parent.threads + (action == Action.THREAD ? 1 : 0);
    stepsAfterDeath = parent.isDead() ? parent.stepsAfterDeath + 1 : 0;
    birthSite =
        parent.birthSite == null && step.hasSite() && !parent.isDead() ? this : parent.birthSite;
    faulted = parent.faulted || action.isFault();
    exempt = parent.exempt || action == Action.IMMORTAL;
    partial = action == Action.ADOPTED || (parent.partial && action != Action.CONSTRUCTED);
    crowded = parent.crowded || count > MAX_EXACT_COUNT;
  }

  /** The trail after each step, first step first. */
  public List<Trail> path() {
    Trail[] path = new Trail[length];
    for (Trail at = this; at.parent != null; at = at.parent) {
      path[at.length - 1] = at;
    }
    return Arrays.asList(path);
  }

  /** The last step; the empty trail has none. */
  public Step step() {
    return Objects.requireNonNull(step);
  }

  public boolean isEmpty() {
    return parent == null;
  }

  Trail parent() {
    return Objects.requireNonNull(parent);
  }

  /** The stack of the first life that took the last step, if one was sampled there. */
  public List<Place> stack() {
    return stack;
  }

  /** The trail up to its first step in application code, or null if it has none. */
  public @Nullable Trail birthSite() {
    return birthSite;
  }

  public boolean isDead() {
    return Word.isDead(id);
  }

  public boolean isFaulted() {
    return faulted;
  }

  public boolean isExempt() {
    return exempt;
  }

  /** Whether the life began before the ledger saw it. */
  public boolean isPartial() {
    return partial;
  }

  /** Whether so many counts were held at once that retains and releases may be missing. */
  public boolean isCrowded() {
    return crowded;
  }

  /** How many lives ended here, and were not misused afterwards. */
  public int healthyDeaths() {
    return deaths >= Integer.MAX_VALUE / 2 ? ENOUGH_DEATHS : deaths - faults;
  }

  /** Has more births sampled at this trail's birth site. */
  public void suspect() {
    if (birthSite != null) {
      birthSite.suspected = true;
    }
  }

  boolean isSuspected() {
    return suspected;
  }
}
