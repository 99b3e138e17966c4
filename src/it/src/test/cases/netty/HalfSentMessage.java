// WebSocket fragments are joined for each user. The client goes silent in the middle of its first
// message, and the idle reaper takes the draft away without releasing it.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.Attribute;
import io.netty.util.AttributeKey;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class HalfSentMessage {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Draft {
    final List<WebSocketFrame> fragments = new ArrayList<>();

    String finish() {
      StringBuilder text = new StringBuilder();
      fragments.forEach(frame -> text.append(frame.content().toString(StandardCharsets.UTF_8)));
      discard();
      return text.toString();
    }

    void discard() {
      fragments.forEach(WebSocketFrame::release);
      fragments.clear();
    }
  }

  static final AttributeKey<Draft> DRAFT = AttributeKey.valueOf("draft");

  static final class Joiner extends SimpleChannelInboundHandler<WebSocketFrame> {
    @Override
    public void channelRead0(ChannelHandlerContext ctx, WebSocketFrame frame) {
      Attribute<Draft> draft = ctx.channel().attr(DRAFT);
      draft.setIfAbsent(new Draft());
      draft.get().fragments.add(frame.retain());
      if (frame.isFinalFragment()) {
        ctx.fireChannelRead(draft.getAndSet(null).finish());
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      Draft draft = ctx.channel().attr(DRAFT).getAndSet(null);
      if (draft != null) {
        draft.discard();
      }
      ctx.fireChannelInactive();
    }
  }

  static final class Reaper extends ChannelInboundHandlerAdapter {
    private int truncated;

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
      if (event instanceof IdleStateEvent) {
        evict(ctx.channel());
      } else {
        ctx.fireUserEventTriggered(event);
      }
    }

    private void evict(Channel channel) { // suspect
      Draft draft = channel.attr(DRAFT).getAndSet(null);
      if (draft != null) {
        truncated++;
        if (FIXED) {
          draft.discard();
        }
      }
      channel
          .writeAndFlush(new CloseWebSocketFrame(WebSocketCloseStatus.ENDPOINT_UNAVAILABLE))
          .addListener(ChannelFutureListener.CLOSE);
    }
  }

  static void run() throws Exception {
    Reaper reaper = new Reaper();
    EmbeddedChannel channel = new EmbeddedChannel(new Joiner(), reaper);
    ByteBuf text = channel.alloc().directBuffer(32);
    text.writeCharSequence("Dear all, ", StandardCharsets.UTF_8);
    channel.writeInbound(new TextWebSocketFrame(false, 0, text));
    channel.pipeline().addFirst(new IdleStateHandler(20, 0, 0, TimeUnit.MILLISECONDS));
    while (channel.isOpen()) {
      Thread.sleep(10);
      channel.runPendingTasks();
    }
    channel.finishAndReleaseAll();
    System.out.println("truncated " + reaper.truncated + ", refCnt " + text.refCnt());
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
