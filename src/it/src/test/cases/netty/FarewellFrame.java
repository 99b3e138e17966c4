// A WebSocket bridge receives a close frame. It echoes the frame to the client and also passes it
// on to the upstream connection, on one reference.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

public class FarewellFrame {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Notice(String session, WebSocketFrame frame) {}

  static final class Upstream {
    private final Queue<Notice> notices = new ConcurrentLinkedQueue<>();
    private final EmbeddedChannel channel = new EmbeddedChannel(new WebSocket13FrameEncoder(true));

    void post(Notice notice) {
      notices.add(notice);
    }

    void flush() {
      for (Notice notice = notices.poll(); notice != null; notice = notices.poll()) {
        channel.writeAndFlush(notice.frame()).addListener(write -> report(write.cause()));
      }
    }

    private static void report(Throwable failure) {
      System.out.println(failure == null ? "forwarded" : "caught " + failure);
    }
  }

  static final class Bridge extends ChannelInboundHandlerAdapter {
    private final String session;
    private final Upstream upstream;

    Bridge(String session, Upstream upstream) {
      this.session = session;
      this.upstream = upstream;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      if (msg instanceof CloseWebSocketFrame close) {
        farewell(ctx, close);
      } else if (msg instanceof PingWebSocketFrame ping) {
        ctx.writeAndFlush(new PongWebSocketFrame(ping.content()));
      } else {
        upstream.post(new Notice(session, (WebSocketFrame) msg));
      }
    }

    private void farewell(ChannelHandlerContext ctx, CloseWebSocketFrame close) { // suspect
      upstream.post(new Notice(session, FIXED ? close.retainedDuplicate() : close.duplicate()));
      ctx.writeAndFlush(close).addListener(ChannelFutureListener.CLOSE);
    }
  }

  static void run() {
    Upstream upstream = new Upstream();
    EmbeddedChannel client =
        new EmbeddedChannel(
            new WebSocket13FrameEncoder(false),
            new WebSocket13FrameDecoder(false, false, 1024),
            new Bridge("s1", upstream));
    client.config().setAllocator(new UnpooledByteBufAllocator(true));
    client.writeInbound(
        Unpooled.wrappedBuffer(new byte[] {(byte) 0x88, 5, 0x03, (byte) 0xe9, 'b', 'y', 'e'}));
    client.finishAndReleaseAll();
    upstream.flush();
    upstream.channel.finishAndReleaseAll();
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
