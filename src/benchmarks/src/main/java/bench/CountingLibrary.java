package bench;

import bench.Workload.Category;
import dev.refscope.AutoreleasePool;
import dev.refscope.RefBase;
import dev.refscope.RefObject;
import dev.refscope.Sp;
import io.netty.util.AbstractReferenceCounted;
import io.netty.util.ReferenceCounted;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The counting library's common paths. A pair is to cost at most 1.2 times {@link #pairNetty}, and
 * {@link #releaseByPool} at most 10 ns more than {@link #releaseDirectly}.
 */
@State(Scope.Thread)
@Workload(Category.ANNOTATED)
public class CountingLibrary {
  private static final int BATCH = 256;

  private final NettyObject netty = new NettyObject();
  private final Manual manual = new Manual();
  private final Pointed pointed = new Pointed();
  private final Sp<Pointed> pointer = Sp.of(pointed);
  private final Manual[] batch = Stream.generate(Manual::new).limit(BATCH).toArray(Manual[]::new);

  @Benchmark
  @Workload(Category.YARDSTICK)
  public void pairNetty() {
    netty.retain();
    netty.release();
  }

  @Benchmark
  public void pairRefObject() {
    manual.retain();
    manual.release();
  }

  @Benchmark
  public void pairRefBase() {
    pointed.incStrong(this);
    pointed.decStrong(this);
  }

  @Benchmark
  public void copyAndCloseSp() {
    pointer.copy().close();
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void releaseDirectly() {
    for (Manual object : batch) {
      object.retain();
      object.release();
    }
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void releaseByPool() {
    AutoreleasePool pool = AutoreleasePool.push();
    for (Manual object : batch) {
      object.retain();
      object.autorelease();
    }
    pool.close();
  }

  @TearDown
  public void releaseAll() {
    netty.release();
    manual.release();
    pointer.close();
    for (Manual object : batch) {
      object.release();
    }
  }

  private static final class Manual extends RefObject {}

  private static final class Pointed extends RefBase {}

  private static final class NettyObject extends AbstractReferenceCounted {
    @Override
    protected void deallocate() {}

    @Override
    public ReferenceCounted touch(Object hint) {
      return this;
    }
  }
}
