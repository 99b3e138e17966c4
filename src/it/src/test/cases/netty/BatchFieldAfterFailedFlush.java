// Each connection batches records into one buffer. A flush that fails leaves the field set, and
// the close that follows frees the buffer again, when it already holds another connection's batch.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;

public class BatchFieldAfterFailedFlush {
  static class Batcher extends ChannelDuplexHandler {
    ByteBuf batch;

    @Override
    public void write(ChannelHandlerContext ctx, Object msg, ChannelPromise promise) {
      if (batch == null) {
        batch = ctx.alloc().directBuffer(256);
      }
      batch.writeCharSequence(msg + "\n", US_ASCII);
      promise.setSuccess();
    }

    @Override
    public void flush(ChannelHandlerContext ctx) { // suspect
      if (batch != null) {
        ctx.writeAndFlush(batch)
            .addListener(
                f -> {
                  if (f.isSuccess()) {
                    batch = null;
                  } else {
                    ctx.fireExceptionCaught(f.cause());
                  }
                });
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      if (batch != null) {
        batch.release();
        batch = null;
      }
      ctx.fireChannelInactive();
    }
  }

  static final class HandingOverBatcher extends Batcher {
    @Override
    public void flush(ChannelHandlerContext ctx) {
      if (batch != null) {
        ByteBuf full = batch;
        batch = null;
        ctx.writeAndFlush(full).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
      }
    }
  }

  /** Stands for the socket, which consumes every message whether or not it can send it. */
  static final class Wire extends ChannelOutboundHandlerAdapter {
    boolean broken;
    long sent;

    @Override
    public void write(ChannelHandlerContext ctx, Object msg, ChannelPromise promise) {
      ByteBuf bytes = (ByteBuf) msg;
      if (broken) {
        bytes.release();
        promise.setFailure(new IOException("broken pipe"));
      } else {
        sent += ByteBufUtil.getBytes(bytes).length;
        bytes.release();
        promise.setSuccess();
      }
    }
  }

  static final class Reaper extends ChannelInboundHandlerAdapter {
    private final Queue<Channel> doomed;

    Reaper(Queue<Channel> doomed) {
      this.doomed = doomed;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      System.out.println("caught " + cause);
      doomed.add(ctx.channel());
    }
  }

  static void serve(Supplier<Batcher> batchers) {
    Queue<Channel> doomed = new ArrayDeque<>();
    for (int round = 0; round < 12; round++) {
      Wire wire = new Wire();
      wire.broken = round == 8;
      EmbeddedChannel metrics = new EmbeddedChannel(wire, batchers.get(), new Reaper(doomed));
      EmbeddedChannel logs = new EmbeddedChannel(new Wire(), batchers.get(), new Reaper(doomed));
      metrics.write("cpu=" + round);
      metrics.flush();
      logs.write("round " + round);
      for (Channel channel; (channel = doomed.poll()) != null; ) {
        channel.close();
      }
      logs.flush();
      metrics.close();
      logs.close();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Supplier<Batcher> batchers =
        Boolean.getBoolean("fixed") ? HandingOverBatcher::new : Batcher::new;
    Thread loop = new FastThreadLocalThread(() -> serve(batchers));
    loop.start();
    loop.join();
  }
}
