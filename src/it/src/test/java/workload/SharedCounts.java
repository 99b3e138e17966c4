package workload;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Threads borrow and replace the objects in a few slots, and release all that they take.
 *
 * <p>Arguments: page or buffer; platform or virtual; the threads; the rounds of each.
 */
public final class SharedCounts<T> {
  private static final int SLOTS = 8;

  private final Supplier<T> allocate;
  private final Consumer<T> retain;
  private final Consumer<T> release;
  private final List<AtomicReference<T>> slots = new ArrayList<>();
  private final LongAdder lives = new LongAdder();

  private SharedCounts(Supplier<T> allocate, Consumer<T> retain, Consumer<T> release) {
    this.allocate = allocate;
    this.retain = retain;
    this.release = release;
    for (int i = 0; i < SLOTS; i++) {
      slots.add(new AtomicReference<>(create()));
    }
  }

  public static void main(String[] args) throws Exception {
    SharedCounts<?> shared =
        args[0].equals("page")
            ? new SharedCounts<Page>(() -> new Page(8), page -> page.retain(), Page::release)
            : new SharedCounts<ByteBuf>(
                () -> ByteBufAllocator.DEFAULT.directBuffer(8),
                buffer -> buffer.retain(),
                ByteBuf::release);
    ExecutorService threads =
        args[1].equals("virtual")
            ? (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null)
            : Executors.newCachedThreadPool();
    try {
      shared.run(threads, Integer.parseInt(args[2]), Integer.parseInt(args[3]));
    } finally {
      threads.shutdown();
    }
    System.out.println("lives " + shared.lives);
  }

  private void run(ExecutorService threads, int count, int rounds) throws Exception {
    CountDownLatch allStarted = new CountDownLatch(count);
    List<Future<?>> work = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      work.add(threads.submit(() -> work(allStarted, rounds)));
    }
    for (Future<?> each : work) {
      each.get();
    }
    slots.forEach(slot -> release.accept(slot.getAndSet(null)));
  }

  /** Every thread holds a count while it waits for the others, so all are alive at once. */
  private Void work(CountDownLatch allStarted, int rounds) throws InterruptedException {
    T held = borrow();
    allStarted.countDown();
    allStarted.await();
    for (int round = 0; round < rounds; round++) {
      T next = borrow();
      retain.accept(held);
      release.accept(held);
      release.accept(held);
      held = next;
      if (ThreadLocalRandom.current().nextInt(16) == 0) {
        release.accept(swap(create()));
      }
    }
    release.accept(held);
    return null;
  }

  private T create() {
    lives.increment();
    return allocate.get();
  }

  private T borrow() {
    AtomicReference<T> slot = anySlot();
    synchronized (slot) {
      retain.accept(slot.get());
      return slot.get();
    }
  }

  private T swap(T replacement) {
    AtomicReference<T> slot = anySlot();
    synchronized (slot) {
      return slot.getAndSet(replacement);
    }
  }

  private AtomicReference<T> anySlot() {
    return slots.get(ThreadLocalRandom.current().nextInt(SLOTS));
  }
}
