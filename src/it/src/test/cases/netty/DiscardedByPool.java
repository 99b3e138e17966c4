// A handler offloads to a pool whose policy for overload is to discard tasks silently.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

public class DiscardedByPool {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Task(ByteBuf request, Semaphore database) implements Runnable {
    @Override
    public void run() {
      database.acquireUninterruptibly();
      request.release();
    }
  }

  static final class Offload extends SimpleChannelInboundHandler<ByteBuf> {
    final Semaphore database = new Semaphore(0);
    final ExecutorService pool =
        new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(8), Offload::shed);

    private static void shed(Runnable task, ThreadPoolExecutor pool) { // suspect
      if (FIXED) {
        ((Task) task).request().release();
      }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf request) { // suspect
      pool.execute(new Task(request.retain(), database));
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Offload offload = new Offload();
    EmbeddedChannel channel = new EmbeddedChannel(offload);
    for (int i = 0; i < 12; i++) {
      channel.writeInbound(channel.alloc().directBuffer().writeInt(i));
    }
    offload.database.release(12);
    offload.pool.shutdown();
    offload.pool.awaitTermination(1, TimeUnit.MINUTES);
    channel.finishAndReleaseAll();
  }
}
