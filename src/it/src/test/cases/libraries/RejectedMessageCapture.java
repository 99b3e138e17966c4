// A stream that fails validation reports the offending message, and captures it for debugging.
// libraries: grpc
// expect: OverRelease or UseAfterRelease
import io.grpc.netty.shaded.io.netty.buffer.ByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.ByteBufUtil;
import io.grpc.netty.shaded.io.netty.buffer.PooledByteBufAllocator;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelInboundHandlerAdapter;
import io.grpc.netty.shaded.io.netty.channel.embedded.EmbeddedChannel;
import io.grpc.netty.shaded.io.netty.util.IllegalReferenceCountException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class RejectedMessageCapture {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Message(int stream, ByteBuf payload) {}

  record Failure(String status, Message offending) {}

  static final class Capture {
    final Queue<Message> samples = new ConcurrentLinkedQueue<>();

    void keep(Message message) {
      samples.add(message);
    }

    void dump() {
      for (Message sample; (sample = samples.poll()) != null; ) {
        try {
          System.out.println("captured " + ByteBufUtil.hexDump(sample.payload()));
          sample.payload().release();
        } catch (IllegalReferenceCountException e) {
          System.out.println("capture lost: " + e);
        }
      }
    }
  }

  static final class Listener {
    void onMessage(Message message) {
      message.payload().release();
    }

    void onError(Failure failure) {
      ByteBuf payload = failure.offending().payload();
      System.out.println(failure.status() + " after " + payload.readableBytes() + " bytes");
      payload.release();
    }
  }

  static final class Deframer extends ChannelInboundHandlerAdapter {
    final Listener listener = new Listener();
    final Capture capture;
    final Executor callExecutor;

    Deframer(Capture capture, Executor callExecutor) {
      this.capture = capture;
      this.callExecutor = callExecutor;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      Message message = new Message(3, (ByteBuf) msg);
      if (message.payload().getByte(0) == 0) {
        callExecutor.execute(() -> listener.onMessage(message));
      } else {
        reject(message);
      }
    }

    void reject(Message message) { // suspect
      if (FIXED) {
        message.payload().retain();
      }
      capture.keep(message);
      Failure failure = new Failure("UNIMPLEMENTED", message);
      callExecutor.execute(() -> listener.onError(failure));
    }
  }

  public static void main(String[] args) throws Exception {
    ExecutorService callExecutor = Executors.newSingleThreadExecutor();
    Capture capture = new Capture();
    EmbeddedChannel channel = new EmbeddedChannel(new Deframer(capture, callExecutor));
    channel.writeInbound(ByteBufUtil.writeUtf8(PooledByteBufAllocator.DEFAULT, "zstd"));
    channel.finishAndReleaseAll();
    callExecutor.shutdown();
    callExecutor.awaitTermination(5, TimeUnit.SECONDS);
    capture.dump();
  }
}
