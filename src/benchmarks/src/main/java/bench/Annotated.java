package bench;

import bench.Workload.Category;
import dev.refscope.RefCounted;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Churn on an application's own counted class. */
@State(Scope.Thread)
@Workload(Category.ANNOTATED)
public class Annotated {
  private final Queue<Page> dirty = new ArrayDeque<>();
  private int nextNumber;

  @Benchmark
  public int churn() {
    Page page = new Page(nextNumber++);
    try {
      markDirty(page);
    } finally {
      page.release();
    }
    return flush();
  }

  private void markDirty(Page page) {
    page.retain();
    dirty.add(page);
  }

  private int flush() {
    Page page = dirty.remove();
    try {
      return page.number;
    } finally {
      page.release();
    }
  }

  @RefCounted
  private static final class Page {
    private final AtomicInteger count = new AtomicInteger(1);
    private final int number;

    Page(int number) {
      this.number = number;
    }

    void retain() {
      count.incrementAndGet();
    }

    void release() {
      if (count.decrementAndGet() < 0) {
        throw new IllegalStateException("Page " + number + " was already released");
      }
    }
  }
}
