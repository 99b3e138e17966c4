package dev.refscope.ledger;

import dev.refscope.hooks.Word;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The automaton that all lives share: its states are trails, and it grows as steps are taken. */
public final class Trails {

  static final Trail EMPTY = new Trail(4);

  private static final int MAX_LENGTH = 400;
  private static final int MAX_THREADS = 7;
  private static final int MAX_STEPS_AFTER_DEATH = 16;

  /** The last quarter of the states is kept for trails as short as this. */
  private static final int SHORT = 32;

  private static final int LIVES_TO_WATCH = 3;
  private static final int MAX_TRAILS =
      (int) Math.min(1 << (Word.STATE_BITS - 1), Runtime.getRuntime().maxMemory() / 2048);

  private static final Map<Long, Trail> NEXT = new ConcurrentHashMap<>();
  private static volatile Trail[] all = {EMPTY, EMPTY, EMPTY};
  private static volatile int size = 3;

  /** For the deaths and faults that come when there is no room for another trail. */
  private static final Trail LOST = add(EMPTY, Steps.of(Action.ADOPTED), List.of());

  private static final Trail LOST_DEAD = add(LOST, Steps.of(Action.DEATH), List.of());
  private static final Trail LOST_FAULTED =
      add(LOST_DEAD, Steps.of(Action.OVER_RELEASE), List.of());

  private Trails() {}

  static Trail byId(int state) {
    return all[state >> 1];
  }

  /** The trail after a step, or null if the life has outgrown trails. */
  static @Nullable Trail follow(Trail from, Step step) {
    // Multiplied, because a Long's hash would fold the step onto the state.
    Long key = (((long) step.id() << Word.STATE_BITS) | from.id) * 0x9E3779B97F4A7C15L;
    Trail to = NEXT.get(key);
    if (to != null) {
      return to;
    }
    Action action = step.action();
    boolean decisive = action == Action.DEATH || action.isFault() || action == Action.IMMORTAL;
    if (from.isFaulted()
        || (action == Action.DEATH && from.isDead())
        || (from.stepsAfterDeath >= MAX_STEPS_AFTER_DEATH && !decisive)) {
      return action == Action.DEATH && !from.isDead() ? LOST_FAULTED : from;
    }
    if (size >= MAX_TRAILS || NEXT.size() >= 2 * MAX_TRAILS) {
      return action.isFault()
          ? LOST_FAULTED
          : action == Action.DEATH
              ? LOST_DEAD
              : from.isDead() ? from : from.length < 2 ? LOST : null;
    }
    boolean outgrown =
        from.length >= (size < MAX_TRAILS / 4 * 3 ? MAX_LENGTH : SHORT)
            || (action == Action.THREAD && from.threads >= MAX_THREADS);
    if (outgrown && !decisive && !from.isDead()) {
      return null;
    }
    to = decisive ? null : Folding.fold(from, step);
    if (to == null) {
      boolean sampled =
          action.counts()
              || bordersOnUnseenCode(from, step)
              || (step.hasSite() && from.birthSite() == null);
      to = add(from, step, sampled ? Stacks.current() : List.of());
    }
    return Objects.requireNonNullElse(NEXT.putIfAbsent(key, to), to);
  }

  /**
   * Where the object goes into or comes out of code without sites, only a stack shows that code.
   */
  private static boolean bordersOnUnseenCode(Trail from, Step step) {
    return step.passesAsObject()
        || step.fillsNewHolder()
        || (step.action() == Action.ENTER
            && !from.isEmpty()
            && from.step().action() != Action.PASS);
  }

  private static synchronized Trail add(Trail parent, Step step, List<Place> stack) {
    if (size >= 1 << (Word.STATE_BITS - 1)) {
      return step.action().isFault()
          ? LOST_FAULTED
          : step.action() == Action.DEATH ? LOST_DEAD : parent;
    }
    Trail trail = new Trail(size, parent, step, stack);
    if (trail.equals(trail.birthSite())) {
      trail.livesToWatch = LIVES_TO_WATCH;
      trail.birthsToSample = 1;
    }
    Trail[] grown = size < all.length ? all : Arrays.copyOf(all, 2 * size);
    grown[size] = trail;
    all = grown;
    size = (trail.id >> 1) + 1;
    return trail;
  }

  public static List<Trail> all() {
    int known = size;
    return Arrays.asList(all).subList(3, known);
  }

  /** Gives the next lives of every site a reference at birth, because slots have been lost. */
  static void watchBirths() {
    for (Trail trail : all()) {
      if (trail.equals(trail.birthSite())) {
        trail.livesToWatch = LIVES_TO_WATCH;
        evict(trail);
      }
    }
  }

  /** Has the next birth at each site sampled, and more at the sites under suspicion. */
  static void sampleBirths(int usual, int suspected) {
    for (Trail trail : all()) {
      if (trail.equals(trail.birthSite())) {
        trail.birthsToSample = trail.isSuspected() ? suspected : usual;
        evict(trail);
      }
    }
  }

  private static void evict(Trail trail) {
    Table.remove(trail.parent().id, trail.step().id());
  }
}
