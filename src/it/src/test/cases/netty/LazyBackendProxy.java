// A proxy holds a client's bytes until its backend is connected. One backend is down.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.ReferenceCountUtil;
import java.net.ConnectException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

public class LazyBackendProxy {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Held(Object message, long since) {}

  static final class Tunnel {
    final Queue<Held> backlog = new ArrayDeque<>();
    final Channel client;
    Channel backend;

    Tunnel(Channel client) {
      this.client = client;
    }

    void send(Object message) {
      if (backend != null) {
        backend.writeAndFlush(message);
      } else {
        backlog.add(new Held(message, System.nanoTime()));
      }
    }

    void connected(Channel channel) {
      backend = channel;
      for (Held held; (held = backlog.poll()) != null; ) {
        backend.write(held.message());
      }
      backend.flush();
    }

    void refused(Throwable cause) { // suspect
      System.out.println("dropping " + backlog.size() + " messages: " + cause.getMessage());
      if (FIXED) {
        backlog.forEach(held -> ReferenceCountUtil.release(held.message()));
      }
      backlog.clear();
      client.close();
    }
  }

  static final class Frontend extends ChannelInboundHandlerAdapter {
    final CompletableFuture<Channel> dial;
    Tunnel tunnel;

    Frontend(CompletableFuture<Channel> dial) {
      this.dial = dial;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
      tunnel = new Tunnel(ctx.channel());
      dial.whenCompleteAsync(
          (backend, failure) -> {
            if (failure == null) {
              tunnel.connected(backend);
            } else {
              tunnel.refused(failure);
            }
          },
          ctx.executor());
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      tunnel.send(msg);
    }
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 30; i++) {
      CompletableFuture<Channel> dial = new CompletableFuture<>();
      EmbeddedChannel client = new EmbeddedChannel(new Frontend(dial));
      EmbeddedChannel backend = new EmbeddedChannel();
      client.writeInbound(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "HELLO " + i));
      client.writeInbound(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "AUTH guest"));
      if (i == 17) {
        dial.completeExceptionally(new ConnectException("refused"));
      } else {
        dial.complete(backend);
      }
      client.runPendingTasks();
      if (client.isActive()) {
        client.writeInbound(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "QUIT"));
      }
      client.finishAndReleaseAll();
      backend.finishAndReleaseAll();
    }
  }
}
