package dev.refscope.ledger;

import dev.refscope.hooks.Op;
import dev.refscope.hooks.Transitions;
import dev.refscope.hooks.Word;
import dev.refscope.site.Action;
import dev.refscope.site.Place;
import dev.refscope.site.Steps;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Over-releases and uses after release, from the thread that made them to the scanner. */
public final class Faults {
  /** One way of going wrong, and how often it has since the scanner last asked. */
  public static final class Fault {
    private final Action action;
    private final Evidence evidence;
    private final List<Place> stack = Stacks.current();
    private final boolean threw;
    private final AtomicLong times = new AtomicLong();
    private final @Nullable Object actor;

    private Fault(Action action, Evidence evidence, boolean threw, @Nullable Object actor) {
      this.action = action;
      this.evidence = evidence;
      this.threw = threw;
      this.actor = actor;
    }

    public Action action() {
      return action;
    }

    /** Its trail ends with the faulty step. */
    public Evidence evidence() {
      return evidence;
    }

    public List<Place> stack() {
      return stack;
    }

    /** Whether the class refused with an exception. */
    public boolean threw() {
      return threw;
    }

    public long times() {
      return times.get();
    }

    /** Who made it, by the word of a {@link Births.Observer}. */
    public @Nullable Object actor() {
      return actor;
    }
  }

  /** An object whose freeing was cut short by a fault, so that it still owns other objects. */
  public record Interrupted(Object object, Fault fault) {}

  /** An exception that is accounted for, as it passes through the releases further out. */
  private record Explained(WeakReference<Throwable> thrown, @Nullable Fault fault) {}

  private record Key(Shape shape, Trail trail, @Nullable Object actor) {}

  private static final int MAX_WAITING = 2048;
  private static final Map<Key, Fault> WAITING = new ConcurrentHashMap<>();
  private static final Map<Fault, Interrupted> INTERRUPTED = new ConcurrentHashMap<>();
  private static final @Nullable Explained[] EXPLAINED = new Explained[1024];

  private Faults() {}

  public static List<Fault> take() {
    List<Fault> faults = new ArrayList<>();
    for (Key key : List.copyOf(WAITING.keySet())) {
      faults.add(WAITING.remove(key));
    }
    return faults;
  }

  public static List<Interrupted> takeInterrupted() {
    List<Interrupted> interrupted = new ArrayList<>();
    for (Fault fault : List.copyOf(INTERRUPTED.keySet())) {
      interrupted.add(INTERRUPTED.remove(fault));
    }
    return interrupted;
  }

  /** A retain or release threw, in a class that announces its deaths and so refuses for sure. */
  static void refused(Object object, int op, int amount, Throwable thrown) {
    Shape shape = Shapes.of(object.getClass());
    if (amount <= 0
        || !shape.isCounted()
        || explanation(thrown) != null
        || thrown instanceof VirtualMachineError) {
      return;
    }
    if (op == Op.RELEASE) {
      overRelease(object, false, thrown);
    } else if (shape.count(object) <= 0) {
      useAfterRelease(object, thrown);
    }
  }

  /** A method is about to throw. That is a fault if its object is dead. */
  static void rejected(Object value, boolean certain) {
    Object object = Shapes.holderOf(value);
    if (object != null) {
      Shape shape = Shapes.of(object.getClass());
      long word = Slots.realWord(object, Slots.base(object, shape), Slots.layout(shape));
      if (shape.count(object) <= 0 && (Word.isDead(word) || (certain && shape.announcesDeath))) {
        useAfterRelease(object, null);
      }
    }
  }

  /**
   * The freeing of an object ended, perhaps by an exception that is not its own release's fault.
   */
  static void freeingEnded(Object object, @Nullable Throwable thrown) {
    if (thrown != null) {
      Explained known = explanation(thrown);
      if (known == null) {
        explain(thrown, null);
      } else if (known.fault != null && INTERRUPTED.size() < MAX_WAITING) {
        INTERRUPTED.put(known.fault, new Interrupted(object, known.fault));
      }
    }
  }

  static void overRelease(Object object, boolean needsReleaseStep, @Nullable Throwable thrown) {
    if (needsReleaseStep) {
      Ledger.step(object, Steps.id(Action.RELEASE, 1));
    }
    record(object, Action.OVER_RELEASE, thrown);
  }

  static void useAfterRelease(Object object, @Nullable Throwable thrown) {
    record(object, Action.USE_AFTER_RELEASE, thrown);
  }

  private static void record(Object object, Action action, @Nullable Throwable thrown) {
    Shape shape = Shapes.of(object.getClass());
    Object base = Slots.base(object, shape);
    long layout = Slots.layout(shape);
    Trail before = Trails.byId(Word.state(Slots.realWord(object, base, layout)));
    Fault fault = null;
    if (!before.isFaulted()) {
      discountDeath(before);
      Ledger.takeSlowly(object, base, layout, Steps.id(action, 1));
      fault =
          queue(
              action,
              shape,
              Slots.realWord(object, base, layout),
              Slots.life(object, base, layout),
              thrown != null || action == Action.USE_AFTER_RELEASE);
    }
    if (thrown != null) {
      explain(thrown, fault);
    }
  }

  private static @Nullable Fault queue(
      Action action, Shape shape, long word, @Nullable Life life, boolean threw) {
    Trail trail = Trails.byId(Word.state(word));
    Key key = new Key(shape, trail, Births.actor(life));
    Fault fault = WAITING.get(key);
    if (fault == null && WAITING.size() < MAX_WAITING && trail.isFaulted()) {
      Fault made =
          new Fault(
              action,
              Evidence.of(shape, word, life == null ? null : life.tallies, List.of(), 0),
              threw,
              key.actor);
      made.times.set(1);
      fault = WAITING.putIfAbsent(key, made);
      if (fault == null) {
        if (trail.faults++ == 0) {
          Wiring.get().wakeScanner().run();
        }
        return made;
      }
    }
    if (fault != null) {
      fault.times.incrementAndGet();
    }
    return fault;
  }

  /** The death that came before a fault was not a healthy one after all. */
  private static void discountDeath(Trail trail) {
    for (Trail at = trail; at.isDead(); at = at.parent()) {
      if (at.step().action() == Action.DEATH) {
        at.faults++;
      }
    }
  }

  private static void explain(Throwable thrown, @Nullable Fault fault) {
    EXPLAINED[(int) Transitions.threadId() & (EXPLAINED.length - 1)] =
        new Explained(new WeakReference<>(thrown), fault);
  }

  private static @Nullable Explained explanation(Throwable thrown) {
    Explained last = EXPLAINED[(int) Transitions.threadId() & (EXPLAINED.length - 1)];
    return last != null && last.thrown.refersTo(thrown) ? last : null;
  }
}
