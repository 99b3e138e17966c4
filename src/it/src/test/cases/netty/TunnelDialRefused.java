// A proxy parks what a client sends while it dials the upstream. When the dial fails, the tunnel
// is taken out of the table together with what was parked.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

public class TunnelDialRefused {
  record Parked(long sequence, ByteBuf bytes) {}

  static final class Tunnel {
    final Channel client;
    final Deque<Parked> parked = new ArrayDeque<>();
    Channel upstream;
    long sequence;

    Tunnel(Channel client) {
      this.client = client;
    }

    void send(ByteBuf bytes) {
      if (upstream == null) {
        parked.add(new Parked(sequence++, bytes));
      } else {
        upstream.writeAndFlush(bytes);
      }
    }

    void established(Channel channel) {
      upstream = channel;
      for (Parked next; (next = parked.poll()) != null; ) {
        channel.write(next.bytes());
      }
      channel.flush();
    }
  }

  static class Tunnels {
    final Map<Channel, Tunnel> byClient = new HashMap<>();

    void open(Channel client, CompletableFuture<Channel> dial) {
      Tunnel tunnel = new Tunnel(client);
      byClient.put(client, tunnel);
      dial.whenComplete(
          (upstream, failure) -> {
            if (failure == null) {
              tunnel.established(upstream);
            } else {
              dialFailed(client, failure);
            }
          });
    }

    void dialFailed(Channel client, Throwable cause) { // suspect
      Tunnel tunnel = byClient.remove(client);
      System.out.println(cause.getMessage() + " after " + tunnel.sequence + " reads");
      tunnel.client.close();
    }
  }

  static final class DrainingTunnels extends Tunnels {
    @Override
    void dialFailed(Channel client, Throwable cause) {
      Tunnel tunnel = byClient.remove(client);
      System.out.println(cause.getMessage() + " after " + tunnel.sequence + " reads");
      for (Parked next; (next = tunnel.parked.poll()) != null; ) {
        next.bytes().release();
      }
      tunnel.client.close();
    }
  }

  static final class Frontend extends ChannelInboundHandlerAdapter {
    private final Tunnels tunnels;

    Frontend(Tunnels tunnels) {
      this.tunnels = tunnels;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      Tunnel tunnel = tunnels.byClient.get(ctx.channel());
      if (tunnel == null) {
        ReferenceCountUtil.release(msg);
      } else {
        tunnel.send((ByteBuf) msg);
      }
    }
  }

  static void run(Tunnels tunnels) {
    EmbeddedChannel client = new EmbeddedChannel(new Frontend(tunnels));
    CompletableFuture<Channel> dial = new CompletableFuture<>();
    tunnels.open(client, dial);
    ByteBuf hello = ByteBufUtil.writeAscii(client.alloc(), "HELLO backend-7\n");
    client.writeInbound(hello);
    dial.completeExceptionally(new IOException("connection refused"));
    client.finishAndReleaseAll();
    System.out.println("refCnt " + hello.refCnt());
  }

  public static void main(String[] args) {
    run(Boolean.getBoolean("fixed") ? new DrainingTunnels() : new Tunnels());
  }
}
