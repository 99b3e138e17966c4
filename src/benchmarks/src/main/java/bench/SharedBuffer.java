package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/** Two threads borrow one cached buffer, as a server does with a canned response. */
@State(Scope.Benchmark)
@Workload(Category.POOLED)
public class SharedBuffer {
  private ByteBuf cached = load();

  /** A new buffer each time, so that an agent that attached late sees one born. */
  @Setup(Level.Iteration)
  public void refresh() {
    cached.release();
    cached = load();
  }

  @Benchmark
  @Threads(2)
  public long twoThreads() {
    ByteBuf response = cached.retain();
    try {
      return response.getLong(0);
    } finally {
      response.release();
    }
  }

  @TearDown
  public void close() {
    cached.release();
  }

  private static ByteBuf load() {
    return ByteBufAllocator.DEFAULT.directBuffer(64).writeLong(1);
  }
}
