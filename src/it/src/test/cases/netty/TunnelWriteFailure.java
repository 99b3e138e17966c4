// A tunnel relays datagrams to backends by route. When a backend has closed, the failure callback
// releases a payload that the failed write has already released.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.MessageToMessageDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

public class TunnelWriteFailure {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Packet(int route, ByteBuf payload) {}

  static final class Unwrapper extends MessageToMessageDecoder<ByteBuf> {
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf frame, List<Object> out) {
      out.add(new Packet(frame.readByte(), frame.retain()));
    }
  }

  static final class Backends {
    private final Map<Integer, EmbeddedChannel> channels = new HashMap<>();

    CompletableFuture<Void> send(Packet packet) {
      CompletableFuture<Void> sent = new CompletableFuture<>();
      channels
          .computeIfAbsent(packet.route(), route -> new EmbeddedChannel())
          .writeAndFlush(packet.payload())
          .addListener(
              write -> {
                if (write.isSuccess()) {
                  sent.complete(null);
                } else {
                  sent.completeExceptionally(write.cause());
                }
              });
      return sent;
    }

    void forget(int route) {
      channels.remove(route).finishAndReleaseAll();
    }

    void close() {
      channels.values().forEach(EmbeddedChannel::finishAndReleaseAll);
      channels.clear();
    }
  }

  static final class Relay extends SimpleChannelInboundHandler<Packet> {
    private final Backends backends;
    private int lost;

    Relay(Backends backends) {
      this.backends = backends;
    }

    @Override
    public void channelRead0(ChannelHandlerContext ctx, Packet packet) {
      backends.send(packet).exceptionally(error -> undeliverable(packet)).exceptionally(Relay::log);
    }

    private Void undeliverable(Packet packet) { // suspect
      lost++;
      backends.forget(packet.route());
      if (!FIXED) {
        packet.payload().release();
      }
      return null;
    }

    private static Void log(Throwable error) {
      System.out.println("caught " + error);
      return null;
    }
  }

  static void run() {
    Backends backends = new Backends();
    Relay relay = new Relay(backends);
    EmbeddedChannel front = new EmbeddedChannel(new Unwrapper(), relay);
    List<ByteBuf> frames = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      if (i == 37) {
        backends.channels.get(1).close();
      }
      ByteBuf frame = front.alloc().directBuffer(32).writeByte(i % 3).writeLong(i);
      frames.add(frame);
      front.writeInbound(frame);
    }
    front.finishAndReleaseAll();
    backends.close();
    System.out.println("lost " + relay.lost);
    long live =
        frames.stream()
            .filter(b -> b.refCnt() > 0)
            .map(System::identityHashCode)
            .distinct()
            .count();
    System.out.println("unreleased: " + live);
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
