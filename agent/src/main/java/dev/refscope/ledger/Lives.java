package dev.refscope.ledger;

import dev.refscope.hooks.Headers;
import dev.refscope.hooks.Word;
import dev.refscope.profile.Directive;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The scanner's way into the ledger: what is pinned, and the records that it is to watch. */
public final class Lives {
  /** Records take up to an eighth of the heap. */
  static final long MAX_LIVES = Runtime.getRuntime().maxMemory() / 8 / 128;

  /** Lives that name a site may go this far past the limit. */
  private static final long RESERVE = MAX_LIVES / 4;

  private static final long GRACE_NANOS = 200_000;
  private static final Queue<Life> NEW = new ConcurrentLinkedQueue<>();
  private static final AtomicLong WATCHED = new AtomicLong();
  private static final AtomicLong DROPPED = new AtomicLong();
  private static final AtomicLong LAST_REARM =
      new AtomicLong(System.nanoTime() - TimeUnit.SECONDS.toNanos(1));

  private Lives() {}

  /** Takes every pin. The objects are the caller's to look at and let go; some may be dead. */
  public static List<Object> takePinned() {
    for (Lane lane : Lanes.all()) {
      lane.restamp();
    }
    // A birth that has just read the old stamp relies on the pin that is about to go.
    LockSupport.parkNanos(GRACE_NANOS);
    List<Object> pinned = new ArrayList<>();
    for (Lane lane : Lanes.all()) {
      lane.drainTo(pinned);
    }
    Backlog.drainTo(pinned);
    return pinned;
  }

  /** The record of a counted object, if it has one. */
  public static @Nullable Life lifeOf(Object object) {
    Shape shape = Shapes.of(object.getClass());
    return Slots.life(object, Slots.base(object, shape), Slots.layout(shape));
  }

  /**
   * The record to watch a counted object by, made now if need be; null if it is dead, cannot be a
   * leak, or there is no room.
   *
   * @param fresh gets the record if it was not watched before
   */
  public static @Nullable Life watch(Object object, Collection<Life> fresh) {
    return watch(object, fresh, false);
  }

  private static @Nullable Life watch(Object object, Collection<Life> fresh, boolean early) {
    Shape shape = Shapes.of(object.getClass());
    boolean surelyNoRecord = shape.layout == Shape.NO_FIELDS && !Headers.mayHaveHash(object);
    if (!shape.reported || (surelyNoRecord && !shape.isOwned(object))) {
      return null;
    }
    Object base = Slots.base(object, shape);
    long layout = Slots.layout(shape);
    Life life = Slots.life(object, base, layout);
    if (!shape.isOwned(object)) {
      if (life != null) {
        life.end();
      }
      return null;
    }
    if (life == null || !life.registered) {
      if (isNeverALeak(
          shape, Trails.byId(Word.state(life == null ? Slots.word(base, layout) : life.word)))) {
        return null;
      } else if (WATCHED.get() >= (early ? MAX_LIVES + RESERVE : MAX_LIVES)) {
        // A life that was only to be watched early is still pinned.
        dropped(early ? 0 : 1);
        return null;
      }
      life = Slots.ensureLife(object, shape, base, layout);
      register(life, fresh);
    }
    return life.ended ? null : life;
  }

  /** A count without an owner's name that nobody has touched is a spare part of another object. */
  static boolean isNeverALeak(Shape shape, Trail trail) {
    return trail.isEmpty()
        || trail.isExempt()
        || (trail.length <= 2 && shape.rules().has(Directive.NAMELESS));
  }

  static void register(Life life, Collection<Life> fresh) {
    synchronized (life) {
      if (life.registered) {
        return;
      }
      life.registered = true;
    }
    WATCHED.incrementAndGet();
    fresh.add(life);
  }

  /**
   * Notes the object's count and size, and has its next step pin it again. An object that looks
   * unfinished stays pinned for one more scan.
   */
  public static void look(Object object, Life life) {
    life.pinned = false;
    int before = life.count();
    life.note(object);
    if (life.count() != before) {
      life.quietScans = 0;
    }
    if (life.age == 0 && !life.exempt && life.isExempt()) {
      repin(object, life);
    }
  }

  /** Repairs what hooks did while these objects' records were being made. */
  public static void confirm(List<Object> lookedAt) {
    if (!lookedAt.isEmpty()) {
      LockSupport.parkNanos(5 * GRACE_NANOS);
    }
    for (Object object : lookedAt) {
      Life life = lifeOf(object);
      if (life != null && !life.shape().isOwned(object)) {
        life.end();
      }
    }
  }

  /** Moves the records that hooks have made into the list. */
  public static void takeNew(List<Life> lives) {
    for (long left = WATCHED.get(); left > 0 && !NEW.isEmpty(); left--) {
      lives.add(NEW.remove());
    }
  }

  /** Says that a record has ended or been reported, and is watched no more. */
  public static void forget(Life life) {
    life.end();
    WATCHED.decrementAndGet();
  }

  public static long tracked() {
    long births = 0;
    for (Lane lane : Lanes.all()) {
      births += lane.births;
    }
    return births;
  }

  public static long dropped() {
    return DROPPED.get();
  }

  /** Whether so many records are in use that a collection is due. */
  public static boolean isNearlyFull() {
    return WATCHED.get() > MAX_LIVES / 2;
  }

  /** Does the ledger's own housekeeping for a scan. */
  public static void tidy() {
    Cells.sweep();
    Taps.renew();
  }

  /**
   * Gives one of a site's first lives its reference now, in case its pin is lost. For a handle,
   * returns the class of its target.
   */
  static @Nullable String watchEarly(Object object) {
    Life life = watch(object, NEW, true);
    if (life != null) {
      life.note(object);
    }
    return life == null ? null : life.targetClass();
  }

  static void watchFromBirth(Life life) {
    register(life, NEW);
  }

  static void unpin(Object object) {
    Life life = watch(object, NEW);
    if (life != null) {
      life.pinned = false;
      life.note(object);
    }
  }

  static void repin(Object object, Life life) {
    life.pinned = true;
    Births.pin(object, false);
  }

  /** Counts lives that were given up, and has the next ones of each site watched from birth. */
  public static void dropped(int lives) {
    DROPPED.addAndGet(lives);
    long last = LAST_REARM.get();
    long now = System.nanoTime();
    if (now - last > TimeUnit.MILLISECONDS.toNanos(500) && LAST_REARM.compareAndSet(last, now)) {
      Trails.watchBirths();
    }
  }

  static boolean anyHolds(List<Condition> conditions, Object object) {
    for (int i = 0; i < conditions.size(); i++) {
      if (conditions.get(i).holds(object)) {
        return true;
      }
    }
    return false;
  }

  /** The counted object that a handle stands for, directly or through one control block. */
  static @Nullable Object targetOf(Object handle, FieldPath field) {
    Object target = field.object(handle);
    if (target == null || Shapes.of(target.getClass()).isCounted()) {
      return target;
    }
    for (Field each : Memory.declaredFields(target.getClass())) {
      Object inside =
          each.getType().isPrimitive()
              ? null
              : Memory.UNSAFE.getReference(target, Memory.UNSAFE.objectFieldOffset(each));
      if (inside != null && Shapes.of(inside.getClass()).isCounted()) {
        return inside;
      }
    }
    return null;
  }

  static boolean isImmortal(Object object) {
    Shape shape = Shapes.of(object.getClass());
    return Trails.byId(
            Word.state(Slots.realWord(object, Slots.base(object, shape), Slots.layout(shape))))
        .isExempt();
  }
}
