// A WebSocket endpoint answers pings at its next flush, and closes on a close frame.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayDeque;
import java.util.Queue;

public class KeepAlivePongEcho {
  static final class Outbox {
    private final Queue<WebSocketFrame> frames = new ArrayDeque<>();

    void add(WebSocketFrame frame) {
      frames.add(frame);
    }

    void flush(ChannelHandlerContext ctx) {
      WebSocketFrame frame;
      while ((frame = frames.poll()) != null) {
        ctx.write(frame)
            .addListener(
                f -> {
                  if (!f.isSuccess()) {
                    System.out.println("caught " + f.cause());
                  }
                });
      }
      ctx.flush();
    }
  }

  static final class Control {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    final Outbox outbox = new Outbox();

    void onPing(PingWebSocketFrame ping) {
      outbox.add(new PongWebSocketFrame(ping.content().retain()));
    }

    void onClose(CloseWebSocketFrame close) { // suspect
      outbox.add(FIXED ? close.retain() : close);
    }
  }

  static final class Endpoint extends SimpleChannelInboundHandler<WebSocketFrame> {
    private final Control control = new Control();

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, WebSocketFrame frame) {
      if (frame instanceof PingWebSocketFrame ping) {
        control.onPing(ping);
      } else if (frame instanceof CloseWebSocketFrame close) {
        control.onClose(close);
      }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) {
      control.outbox.flush(ctx);
    }
  }

  public static void main(String[] args) throws Exception {
    EmbeddedChannel channel =
        new EmbeddedChannel(new WebSocket13FrameEncoder(false), new Endpoint());
    for (int i = 0; i < 20; i++) {
      channel.writeInbound(new PingWebSocketFrame(channel.alloc().buffer().writeLong(i)));
    }
    channel.writeInbound(
        new CloseWebSocketFrame(true, 0, channel.alloc().buffer().writeShort(1000)));
    channel.finishAndReleaseAll();
  }
}
