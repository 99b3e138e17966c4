package workload;

import dev.refscope.RefCounted;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A counted object on the heap. It has no serialVersionUID, so its shape settles its serial form.
 */
@RefCounted
public class Page implements Serializable, Cloneable {
  private AtomicInteger count = new AtomicInteger(1);
  private final byte[] bytes;

  public Page(int size) {
    bytes = new byte[size];
  }

  public void retain() {
    if (count.getAndIncrement() <= 0) {
      throw new IllegalStateException("retained after its last release");
    }
  }

  public void release() {
    if (count.decrementAndGet() < 0) {
      throw new IllegalStateException("released too often");
    }
  }

  public int size() {
    return bytes.length;
  }

  Page copy() throws CloneNotSupportedException {
    Page copy = (Page) clone();
    copy.count = new AtomicInteger(1);
    return copy;
  }
}
