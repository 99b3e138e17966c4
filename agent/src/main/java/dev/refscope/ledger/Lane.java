package dev.refscope.ledger;

import dev.refscope.hooks.Word;
import dev.refscope.site.Action;
import dev.refscope.site.Steps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One thread's slots, which pin its young objects until they die or the scanner has seen them. The
 * owner writes them without a lock; all else takes the lane's lock.
 */
final class Lane {
  private static final int LEAST_SLOTS = 64;
  private static final int MOST_SLOTS = 4096;
  private static final int NEWBORNS_PER_SLOT = 127;
  private static final AtomicInteger STAMPS = new AtomicInteger();
  private static final SoftReference<@Nullable Object[]> NO_SLOTS = new SoftReference<>(null);

  // Plain and mutable: every birth reads them.
  long threadId = -1;
  long births;

  /** The word of a life born here. Its stamp changes whenever the lane lets objects go. */
  long birthWord;

  int threadStep;

  private WeakReference<Thread> thread = new WeakReference<>(null);

  /** Soft, so that the collector takes the pins before the application runs out of heap. */
  private SoftReference<@Nullable Object[]> slots = NO_SLOTS;

  private int used;
  private int drained;
  private int lastWeighed = -1;
  private long weight;
  private int lastNewborn = -1;
  private @Nullable Nursery nursery;
  private @Nullable Shape lastNewbornShape;

  /** Makes the current thread the owner, unless the owner is alive. */
  synchronized boolean claim(long id) {
    Thread owner = thread.get();
    if (owner != null && owner.isAlive()) {
      return false;
    }
    thread = new WeakReference<>(Thread.currentThread());
    threadId = id;
    restamp();
    return true;
  }

  synchronized void restamp() {
    Thread owner = thread.get();
    if (owner != null) {
      threadStep = Steps.thread(owner.getName());
    }
    birthWord =
        Word.of(
            threadStep == 0 ? Word.UNBORN : Births.firstState(threadStep, Action.BORN),
            threadId,
            nextStamp());
  }

  /** Never 0 in a word, which is the stamp of an object that was never pinned. */
  private static int nextStamp() {
    return Math.floorMod(STAMPS.incrementAndGet(), (1 << 19) - 1) + 1;
  }

  Nursery nursery() {
    if (nursery == null) {
      nursery = Nursery.open();
    }
    return nursery;
  }

  @Nullable Cell findYoung(Object object) {
    return nursery == null ? null : nursery.findYoung(object);
  }

  void pin(Object object) {
    @Nullable Object[] current = slots.get();
    if (current == null || used == current.length) {
      current = rollOver();
    }
    current[used++] = object;
  }

  /**
   * Pins a new object in the slot of the last, which has usually died by now and can then be
   * collected young. Now and then it takes a new slot, so that the slots are renewed and stay young
   * too: a store into an old array costs a fence.
   */
  @SuppressWarnings("ReferenceEquality") // There is one shape for each class.
  void pinNewborn(Object object, Shape shape) {
    @Nullable Object[] current = slots.get();
    Object last = current == null || lastNewborn < 0 ? null : current[lastNewborn];
    if (current != null
        && last != null
        && shape == lastNewbornShape
        && births % NEWBORNS_PER_SLOT != 0
        && !shape.isOwned(last)) {
      current[lastNewborn] = object;
    } else {
      pin(object);
      lastNewborn = used - 1;
      lastNewbornShape = shape;
    }
  }

  /** Pins an object that holds memory. Its size is not known yet, but the last one's is. */
  void pinWeighed(Object object) {
    @Nullable Object[] current = slots.get();
    Object last = current == null || lastWeighed < 0 ? null : current[lastWeighed];
    weight += last == null ? 0 : Shapes.of(last.getClass()).bytes(last);
    if (weight > Backlog.WEIGHT_BUDGET) {
      rollOver();
    }
    pin(object);
    lastWeighed = used - 1;
  }

  /** Moves what is pinned into the list. */
  synchronized void drainTo(List<Object> pinned) {
    VarHandle slot = MethodHandles.arrayElementVarHandle(Object[].class);
    @Nullable Object[] current = slots.get();
    for (int i = 0; current != null && i < current.length; i++) {
      // In one step, since the owner may be putting another object there.
      Object object = current[i] == null ? null : slot.getAndSet(current, i, (Object) null);
      if (object != null) {
        pinned.add(object);
        drained++;
      }
    }
  }

  /** Starts new slots, with those of the old ones' objects that are still alive. */
  private synchronized @Nullable Object[] rollOver() {
    @Nullable Object[] old = slots.get();
    if (old == null) {
      Backlog.lost(used - drained);
      old = new Object[0];
    }
    int alive = 0;
    boolean anyRecycled = false;
    weight = 0;
    for (Object object : old) {
      Shape shape = object == null ? null : Shapes.of(object.getClass());
      if (object != null && shape != null) {
        anyRecycled |= shape.recycled || shape.reusable;
        if (shape.isOwned(object)) {
          old[alive++] = object;
          weight += shape.weighed ? shape.bytes(object) : 0;
        }
      }
    }
    // Room for all the objects that a recycler has in turn, so that each is pinned only once.
    Object[] fresh = new Object[anyRecycled ? Math.min(MOST_SLOTS, 2 * old.length) : LEAST_SLOTS];
    if (alive > fresh.length / 2 || weight > Backlog.WEIGHT_BUDGET / 2) {
      Backlog.add(Arrays.copyOf(old, alive), weight);
      alive = 0;
      weight = 0;
    }
    System.arraycopy(old, 0, fresh, 0, alive);
    used = alive;
    drained = 0;
    lastWeighed = -1;
    lastNewborn = -1;
    slots = new SoftReference<>(fresh);
    birthWord = Word.withStampOf(birthWord, Word.of(0, 0, nextStamp()));
    return fresh;
  }
}
