// Netty buffers go through a run loop's pools, and one kind of task retains once too often.
// libraries: netty
// expect: Leak
//   objectClass: ByteBuf
import dev.refscope.AutoreleasePool;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class BuffersInARunLoop {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static ByteBuf scratch() {
    return AutoreleasePool.autorelease(PooledByteBufAllocator.DEFAULT.buffer(), ByteBuf::release);
  }

  static void encode(int number) {
    ByteBuf buffer = scratch().writeInt(number);
    if (number % 10 == 9 && !FIXED) {
      buffer.retain(); // suspect
    }
  }

  public static void main(String[] args) throws InterruptedException {
    ExecutorService thread = Executors.newSingleThreadExecutor();
    Executor loop = AutoreleasePool.perTask(thread);
    for (int i = 0; i < 50; i++) {
      int number = i;
      loop.execute(() -> encode(number));
    }
    thread.shutdown();
    thread.awaitTermination(1, TimeUnit.MINUTES);
  }
}
