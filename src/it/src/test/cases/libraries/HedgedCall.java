// Sends a call to a second backend when the first has not answered in time.
// libraries: grpc
// expect: OverRelease or UseAfterRelease
import io.grpc.netty.shaded.io.netty.buffer.ByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.ByteBufUtil;
import io.grpc.netty.shaded.io.netty.buffer.PooledByteBufAllocator;
import io.grpc.netty.shaded.io.netty.channel.DefaultEventLoop;
import io.grpc.netty.shaded.io.netty.channel.EventLoop;
import io.grpc.netty.shaded.io.netty.util.IllegalReferenceCountException;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

public class HedgedCall {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Call(String method, ByteBuf message, CompletableFuture<String> answer) {}

  static final class Backend {
    final String name;
    final Queue<Call> writeQueue = new ConcurrentLinkedQueue<>();

    Backend(String name) {
      this.name = name;
    }

    void enqueue(Call call) {
      writeQueue.add(call);
    }

    void flush() {
      for (Call call; (call = writeQueue.poll()) != null; ) {
        try {
          String text = call.message().toString(StandardCharsets.UTF_8);
          call.message().release();
          call.answer().complete(name + " saw " + text);
        } catch (IllegalReferenceCountException e) {
          System.out.println(name + " could not write: " + e);
        }
      }
    }
  }

  static final class Hedger {
    final Backend primary = new Backend("primary");
    final Backend secondary = new Backend("secondary");
    final EventLoop loop;

    Hedger(EventLoop loop) {
      this.loop = loop;
    }

    void start(Call call) throws InterruptedException {
      loop.execute(() -> primary.enqueue(call));
      loop.schedule(() -> hedge(call), 10, TimeUnit.MILLISECONDS).sync();
    }

    void hedge(Call call) { // suspect
      if (call.answer().isDone()) {
        return;
      }
      if (FIXED) {
        call.message().retain();
      }
      secondary.enqueue(call);
    }
  }

  static Call lookUp(String user) {
    ByteBuf message = ByteBufUtil.writeUtf8(PooledByteBufAllocator.DEFAULT, user);
    return new Call("Users/Get", message, new CompletableFuture<>());
  }

  public static void main(String[] args) throws Exception {
    EventLoop loop = new DefaultEventLoop();
    Hedger hedger = new Hedger(loop);
    Call call = lookUp("ada");
    hedger.start(call);
    loop.submit(hedger.secondary::flush).sync();
    loop.submit(hedger.primary::flush).sync();
    System.out.println(call.answer().get());
    loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).sync();
  }
}
