// A relay holds a client's first commands until the upstream connection is made.
// libraries: netty
// misblamed: the queue where it stays is named, and the fix has that queue discarded
// expect: Leak
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

public class MailRelayGreeting {
  static final class Backlog {
    private final Queue<Object> messages = new ArrayDeque<>();

    void add(Object message) {
      messages.add(message);
    }

    void drainTo(Channel upstream) {
      Object next;
      while ((next = messages.poll()) != null) {
        upstream.write(next);
      }
      upstream.flush();
    }

    void discard() {
      Object next;
      while ((next = messages.poll()) != null) {
        ReferenceCountUtil.release(next);
      }
    }
  }

  static final class Frontend extends ChannelInboundHandlerAdapter {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    private final Backlog backlog = new Backlog();
    private final CompletableFuture<Channel> upstream;

    Frontend(CompletableFuture<Channel> upstream) {
      this.upstream = upstream;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
      upstream.whenComplete((channel, failure) -> connected(ctx, channel, failure));
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      if (upstream.isDone()) {
        upstream.join().writeAndFlush(msg);
      } else {
        backlog.add(msg);
      }
    }

    private void connected(
        ChannelHandlerContext ctx, Channel channel, Throwable failure) { // suspect
      if (failure == null) {
        backlog.drainTo(channel);
        return;
      }
      System.out.println("421 " + failure.getMessage());
      if (FIXED) {
        backlog.discard();
      }
      ctx.close();
    }
  }

  public static void main(String[] args) throws Exception {
    CompletableFuture<Channel> upstream = new CompletableFuture<>();
    EmbeddedChannel client =
        new EmbeddedChannel(new LineBasedFrameDecoder(512), new Frontend(upstream));
    client.writeInbound(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "EHLO client\r\n"));
    upstream.completeExceptionally(new IOException("upstream refused"));
    client.finishAndReleaseAll();
  }
}
