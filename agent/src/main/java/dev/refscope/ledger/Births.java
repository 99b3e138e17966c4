package dev.refscope.ledger;

import dev.refscope.hooks.Transitions;
import dev.refscope.hooks.Word;
import dev.refscope.site.Action;
import dev.refscope.site.Steps;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Starts lives, and pins them. */
public final class Births {
  /** Hears of every life that can be a leak, on the thread that starts it. */
  public interface Observer {
    void born(Life life);

    /** For whom this thread works, as it opens a pool or misuses a pool or this life. */
    @Nullable Object actor(@Nullable Life life);
  }

  private static @Nullable Observer observer;

  private Births() {}

  /** From now on every life gets a record at birth. That is dear, and meant for tests. */
  public static void observe(@Nullable Observer newObserver) {
    observer = newObserver;
  }

  static @Nullable Object actor(@Nullable Life life) {
    Observer current = observer;
    return current == null ? null : current.actor(life);
  }

  /** A recycled object's next life, with a count of one. */
  static void reborn(Object object, Shape shape) {
    Object base = Slots.base(object, shape);
    if (!reborn(object, base, Slots.layout(shape))) {
      start(object, base, Slots.layout(shape), Action.BORN);
    }
  }

  /** The hot path of that, which needs only the offset of the word. Says whether it would do. */
  static boolean reborn(Object object, Object base, long layout) {
    long old = Slots.word(base, layout);
    Lane lane = laneForUsualBirth();
    if (lane == null || Word.state(old) == Word.HELD) {
      return false;
    }
    lane.births++;
    long word = lane.birthWord;
    Slots.setWord(base, layout, Word.withPrevious(word, Word.state(old)));
    if (!Word.haveSameStamp(old, word)) {
      lane.pin(object);
    }
    return true;
  }

  private static @Nullable Lane laneForUsualBirth() {
    long threadId = Transitions.threadId();
    Lane lane = Lanes.at(threadId);
    return lane.threadId == threadId && observer == null ? lane : null;
  }

  /** The end of the counting class's constructor. */
  static void constructed(Object object, Shape shape) {
    Lane lane = laneForUsualBirth();
    Object base = shape.layout > 0 ? object : Cells.ofNewborn(object, shape, lane);
    long layout = Slots.layout(shape);
    if (lane == null
        || Slots.word(base, layout) != Word.UNBORN
        || shape.weighed
        || !(shape.announcesDeath || shape.count(object) == 1)) {
      reset(object, shape);
      return;
    }
    lane.births++;
    // Without the stamp, since this pin will not last into another life.
    Slots.setWord(base, layout, Word.withStampOf(lane.birthWord, 0));
    if (shape.reported) {
      lane.pinNewborn(object, shape);
    }
  }

  /** The end of a constructor, or of a method that resets the count. */
  static void reset(Object object, Shape shape) {
    Object base = Slots.base(object, shape);
    long layout = Slots.layout(shape);
    long word = Slots.realWord(object, base, layout);
    if (Word.state(word) != Word.UNBORN && !Word.isDead(word)) {
      // Steps inside the constructor have started the life already.
      if (Trails.byId(Word.state(word)).isPartial()) {
        Ledger.take(object, base, layout, Steps.id(Action.CONSTRUCTED, 1));
      }
    } else if (shape.count(object) == 1 && shape.reported && !shape.weighed) {
      reborn(object, shape);
    } else {
      start(object, base, layout, shape.count(object) > 0 ? Action.BORN : Action.BORN_UNOWNED);
    }
  }

  /** Starts a life of any kind, on any thread. */
  static void start(Object object, Object base, long layout, Action how) {
    Shape shape = Shapes.of(object.getClass());
    long old = Slots.realWord(object, base, layout);
    long threadId = Transitions.threadId();
    long word = Word.of(firstState(Lanes.threadStep(), how), threadId, 0);
    Slots.replace(
        object,
        base,
        layout,
        Word.withPrevious(
            word, Word.state(old) == Word.UNBORN ? Word.previous(old) : Word.state(old)));
    Lane own = Lanes.own(threadId);
    if (own != null) {
      own.births++;
    } else {
      synchronized (Lanes.common(threadId)) {
        Lanes.common(threadId).births++;
      }
    }
    long count = shape.count(object);
    if (count > 0) {
      owned(object, shape, base, layout);
    }
    if (count > 1) {
      Ledger.take(
          object,
          base,
          layout,
          Steps.id(Action.RETAIN, (int) Math.min(count - 1, Steps.MAX_AMOUNT)));
    }
  }

  /** The object has its first count, so from now on it can leak. */
  static void owned(Object object, Shape shape, Object base, long layout) {
    if (shape.reported) {
      pin(object, shape.weighed);
      Observer current = observer;
      if (current != null) {
        Life life = Slots.ensureLife(object, shape, base, layout);
        Lives.watchFromBirth(life);
        current.born(life);
      }
    }
  }

  static void pin(Object object, boolean weighed) {
    long threadId = Transitions.threadId();
    Lane own = Lanes.own(threadId);
    if (own != null) {
      pin(own, object, weighed);
    } else {
      synchronized (Lanes.common(threadId)) {
        pin(Lanes.common(threadId), object, weighed);
      }
    }
  }

  private static void pin(Lane lane, Object object, boolean weighed) {
    if (weighed) {
      lane.pinWeighed(object);
    } else {
      lane.pin(object);
    }
  }

  static int firstState(int threadStep, Action how) {
    return follow(follow(Trails.EMPTY.id, threadStep), Steps.id(how, 1));
  }

  private static int follow(int state, int step) {
    int next = Table.next(state, step);
    if (next != Table.MISS) {
      return next;
    }
    Trail to =
        Objects.requireNonNull(
            Trails.follow(Trails.byId(state), Objects.requireNonNull(Steps.find(step))));
    Table.put(state, step, to.id);
    return to.id;
  }
}
