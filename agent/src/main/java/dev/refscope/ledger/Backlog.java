package dev.refscope.ledger;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.misc.VM;

/** Slots full of living objects, waiting for the scanner. It is bounded in objects and in bytes. */
final class Backlog {
  /** How much known memory a lane may pin. Soft references do not give way to direct memory. */
  static final long WEIGHT_BUDGET =
      Math.min(Runtime.getRuntime().maxMemory(), VM.maxDirectMemory()) / 64;

  private static final long WAKE_AT = Math.min(1 << 17, Lives.MAX_LIVES / 4);

  private record Batch(SoftReference<Object[]> objects, int size, long weight) {}

  private static final Queue<Batch> BATCHES = new ConcurrentLinkedQueue<>();
  private static final AtomicLong OBJECTS = new AtomicLong();
  private static final AtomicLong WEIGHT = new AtomicLong();

  private Backlog() {}

  static void add(Object[] objects, long weight) {
    if (WEIGHT.get() + weight > 4 * WEIGHT_BUDGET) {
      // No time to look for cycles: a reference each, and the memory is the collector's again.
      for (Object object : objects) {
        Lives.unpin(object);
      }
      Wiring.get().wakeScanner().run();
    } else if (OBJECTS.get() > Lives.MAX_LIVES) {
      lost(objects.length);
    } else {
      BATCHES.add(new Batch(new SoftReference<>(objects), objects.length, weight));
      long waiting = OBJECTS.addAndGet(objects.length);
      if (WEIGHT.addAndGet(weight) > WEIGHT_BUDGET || waiting > WAKE_AT) {
        Wiring.get().wakeScanner().run();
      }
    }
  }

  /** Moves what is waiting now into the list. */
  static void drainTo(List<Object> pinned) {
    for (long left = OBJECTS.get(); left > 0; ) {
      Batch batch = BATCHES.poll();
      if (batch == null) {
        return;
      }
      left -= batch.size;
      OBJECTS.addAndGet(-batch.size);
      WEIGHT.addAndGet(-batch.weight);
      Object[] objects = batch.objects.get();
      if (objects == null) {
        lost(batch.size);
      } else {
        Collections.addAll(pinned, objects);
      }
    }
  }

  /** Counts pins that were given up. */
  static void lost(int objects) {
    if (objects > 0) {
      Lives.dropped(objects);
    }
  }
}
