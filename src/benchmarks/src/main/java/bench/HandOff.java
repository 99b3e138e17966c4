package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Allocates on one thread and releases on another, a batch at a time. */
@State(Scope.Thread)
@Warmup(iterations = 8)
@Workload(Category.POOLED)
public class HandOff {
  private static final int BATCH = 512;

  private final EventExecutor worker = new DefaultEventExecutor();

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public long betweenThreads() throws InterruptedException, ExecutionException {
    List<ByteBuf> batch = new ArrayList<>(BATCH);
    for (int i = 0; i < BATCH; i++) {
      batch.add(ByteBufAllocator.DEFAULT.directBuffer(64).writeLong(i));
    }
    return worker.submit(() -> consume(batch)).get();
  }

  private static long consume(List<ByteBuf> batch) {
    long sum = 0;
    for (ByteBuf message : batch) {
      sum += message.readLong();
      message.release();
    }
    return sum;
  }

  @TearDown
  public void close() {
    worker.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
  }
}
