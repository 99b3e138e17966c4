package dev.refscope.ledger;

import dev.refscope.hooks.Transitions;
import dev.refscope.hooks.Word;
import dev.refscope.site.Action;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.ArrayList;
import java.util.Objects;

/** Takes steps. The usual step is one lookup, a compare and a store; the rest is the slow path. */
final class Ledger {
  private static final int MAX_FORWARDS = 12;
  private static final int MAX_ATTEMPTS = 64;
  private static final int DEATH = Steps.id(Action.DEATH, 1);
  private static final int UNDO = Steps.id(Action.UNDO, 1);

  private Ledger() {}

  /** A step with any value: a counted object, something that forwards to one, or neither. */
  static void step(Object value, int step) {
    Shape shape = Shapes.of(value.getClass());
    if (shape.layout > 0) {
      take(value, value, shape.layout, step);
    } else if (shape.layout != Shape.IGNORED) {
      stepIndirectly(value, shape, step, 0);
    }
  }

  private static void stepIndirectly(Object value, Shape shape, int step, int depth) {
    if (shape.layout == Shape.NO_FIELDS) {
      take(value, Cells.of(value), Cell.LAYOUT, step);
      return;
    }
    for (FieldPath path : shape.forwards) {
      Object inner = path.object(value);
      if (inner != null && depth < MAX_FORWARDS) {
        Shape innerShape = Shapes.of(inner.getClass());
        if (innerShape.layout > 0) {
          take(inner, inner, innerShape.layout, step);
        } else if (inner.getClass() == ArrayList.class) {
          Contents.stepElements(inner, step);
        } else {
          stepIndirectly(inner, innerShape, step, depth + 1);
        }
      }
    }
  }

  static void take(Object object, Object base, long layout, int step) {
    boolean held = Word.state(Slots.word(base, layout)) == Word.HELD;
    if (!(held ? takeInRecord(object, base, layout, step) : takeKnown(base, layout, step))) {
      takeSlowly(object, base, layout, step);
    }
  }

  /** Takes a step, and the one onto this thread if that is due, if the table has them. */
  private static boolean takeKnown(Object base, long layout, int step) {
    long word = Slots.word(base, layout);
    long threadId = Transitions.threadId();
    int state = Word.state(word);
    if (!Word.isOnThread(word, threadId)) {
      state = Table.next(state, Lanes.threadStep());
    }
    int next = state == Table.MISS ? state : Table.next(state, step);
    if (next != Table.MISS) {
      Slots.setWord(base, layout, Word.withThread(Word.withState(word, next), threadId));
    }
    return next != Table.MISS;
  }

  /** The usual step of a life that has a record: one that means nothing for the record itself. */
  private static boolean takeInRecord(Object object, Object base, long layout, int step) {
    if (Slots.rawLife(base, layout) instanceof Life life
        && life.pinned
        && (step >= Steps.FIRST_SITE || step < UNDO)
        && life.refersTo(object)) {
      Tallies tallies = life.tallies;
      return tallies == null
          ? takeKnown(life, Life.LAYOUT, step)
          : !Taps.wantsCounts() && tallies.addIfKnown(step, Transitions.threadId());
    }
    return false;
  }

  static void died(Object object, Object base, long layout) {
    if (Slots.rawLife(base, layout) == null) {
      take(object, base, layout, DEATH);
    } else {
      takeSlowly(object, base, layout, DEATH);
    }
  }

  static void takeSlowly(Object object, Object base, long layout, int id) {
    int attempts = 1;
    while (!tryStep(object, base, layout, id) && attempts < MAX_ATTEMPTS) {
      attempts++;
    }
  }

  /**
   * False if the word changed meanwhile. Making a trail takes long enough for another thread to
   * take several steps, which a plain store would wipe out.
   */
  private static boolean tryStep(Object object, Object base, long layout, int id) {
    Life life = Slots.life(object, base, layout);
    Step step = Steps.find(id);
    if (step == null) {
      return true;
    }
    long threadId = Transitions.threadId();
    if (life != null && recordIn(life, object, step, threadId)) {
      return true;
    }
    long word = life != null ? life.word : Slots.word(base, layout);
    int state = Word.state(word);
    if (state == Word.HELD) {
      // It has got a record just now.
      return tryStep(object, base, layout, id);
    } else if (state == Word.UNBORN) {
      adopt(object, base, layout, step);
      return true;
    }
    if (!Word.isOnThread(word, threadId) && (life == null || life.tallies == null)) {
      // The thread that handed the object on is leaving its methods; the life has gone on.
      if (step.action().leavesMethod()) {
        return true;
      }
      state = next(object, state, Lanes.threadStep());
    }
    int next = state == Table.MISS ? state : next(object, state, id);
    if (next == Table.MISS) {
      Slots.ensureLife(object, Shapes.of(object.getClass()), base, layout).startTallies();
      return tryStep(object, base, layout, id);
    }
    // Attention to the step may have given the object a record.
    life = life != null ? life : Slots.life(object, base, layout);
    long stepped = Word.withThread(Word.withState(word, next), threadId);
    return life != null
        ? Slots.swapWord(life, Life.LAYOUT, word, stepped)
        : Slots.swapWord(base, layout, word, stepped);
  }

  /** Does what a step means for a record, and says whether the trail is to stay as it is. */
  private static boolean recordIn(Life life, Object object, Step step, long threadId) {
    Action action = step.action();
    if (action == Action.DEATH) {
      life.end();
    } else if (action == Action.IMMORTAL) {
      life.exempt = true;
    } else if (!life.pinned && !life.ended) {
      Lives.repin(object, life);
    }
    Tallies tallies = life.tallies;
    if (tallies == null || action == Action.DEATH || action == Action.IMMORTAL) {
      return false;
    }
    tallies.add(step.id(), threadId);
    Taps.counted(object, step);
    return !action.isFault();
  }

  /**
   * An object whose birth was not seen is taken on only if it has a count, which a mock has not.
   */
  private static void adopt(Object object, Object base, long layout, Step step) {
    Shape shape = Shapes.of(object.getClass());
    boolean owned = shape.isOwned(object);
    if (shape.isCounted()
        && (owned || step.action().isFault() || step.action() == Action.IMMORTAL)) {
      Births.start(
          object,
          base,
          layout,
          owned || step.action().isFault() ? Action.ADOPTED : Action.BORN_UNOWNED);
      takeSlowly(object, base, layout, step.id());
    }
  }

  /** The state after a step, or {@link Table#MISS} if the life has outgrown trails. */
  private static int next(Object object, int state, int id) {
    int next = Table.next(state, id);
    if (next != Table.MISS) {
      return next;
    }
    Trail from = Trails.byId(state);
    Step step = Objects.requireNonNull(Steps.find(id));
    Trail to = Trails.follow(from, step);
    if (to == null) {
      return Table.MISS;
    }
    if (!attend(object, from, step, to)) {
      Table.offer(state, id, to.id);
    }
    return to.id;
  }

  /** Does what only some lives need at this step, and says whether the next life needs it too. */
  private static boolean attend(Object object, Trail from, Step step, Trail to) {
    if (step.action() == Action.DEATH && !from.isDead()) {
      to.deaths++;
      if (to.healthyDeaths() < Trail.ENOUGH_DEATHS) {
        return true;
      }
      to.deaths = Integer.MAX_VALUE / 2;
    } else if (from.birthSite() == null && to.birthSite() != null) {
      if (to.livesToWatch > 0) {
        to.livesToWatch--;
        to.targetClass = Lives.watchEarly(object);
      }
      if (to.birthsToSample > 0) {
        to.birthsToSample--;
        Taps.born(object, to);
      }
      return to.livesToWatch > 0 || to.birthsToSample > 0;
    }
    return Taps.counted(object, step);
  }
}
