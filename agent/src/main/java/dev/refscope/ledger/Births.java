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

  /** A life with a count of one. This is the hot path. */
  static void born(Object object, Object base, long layout, boolean pins) {
    long old = Slots.word(base, layout);
    long threadId = Transitions.threadId();
    Lane lane = Lanes.at(threadId);
    if (lane.threadId != threadId || Word.state(old) == Word.HELD || observer != null) {
      start(object, base, layout, Action.BORN);
      return;
    }
    lane.births++;
    long word = lane.birthWord;
    Slots.setWord(base, layout, word | (long) Word.state(old) << Word.STATE_BITS);
    if (pins && !Word.haveSameStamp(old, word)) {
      lane.pin(object);
    }
  }

  /** The end of the counting class's constructor, or of a method that resets the count. */
  static void constructed(Object object, Shape shape) {
    Object base = Slots.base(object, shape);
    long layout = Slots.layout(shape);
    long word = Slots.realWord(object, base, layout);
    if (Word.state(word) != Word.UNBORN && !Word.isDead(word)) {
      // Steps inside the constructor have started the life already.
      if (Trails.byId(Word.state(word)).isPartial()) {
        Ledger.take(object, base, layout, Steps.id(Action.CONSTRUCTED, 1));
      }
    } else if (shape.count(object) == 1 && !shape.weighed) {
      born(object, base, layout, shape.reported);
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
    int next = Transitions.next(state, step);
    if (next != Transitions.MISS) {
      return next;
    }
    Trail to =
        Objects.requireNonNull(
            Trails.follow(Trails.byId(state), Objects.requireNonNull(Steps.find(step))));
    Transitions.put(state, step, to.id);
    return to.id;
  }
}
