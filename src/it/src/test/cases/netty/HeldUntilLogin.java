// Messages wait in a queue for the login. A client that leaves first takes them with it.
// libraries: netty
// expect: Leak
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Queue;

public class HeldUntilLogin {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static class Gate extends ChannelInboundHandlerAdapter {
    final Queue<Object> waiting = new ArrayDeque<>();

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      waiting.add(message);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object login) {
      while (!waiting.isEmpty()) {
        ctx.fireChannelRead(waiting.remove());
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) { // suspect
      waiting.clear();
      ctx.fireChannelInactive();
    }
  }

  static final class TidyGate extends Gate {
    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      waiting.forEach(ReferenceCountUtil::release);
      super.channelInactive(ctx);
    }
  }

  public static void main(String[] args) {
    for (int client = 0; client < 12; client++) {
      EmbeddedChannel channel = new EmbeddedChannel(FIXED ? new TidyGate() : new Gate());
      for (int i = 0; i < 3; i++) {
        channel.writeInbound(channel.alloc().directBuffer().writeInt(i));
      }
      if (client != 9) {
        channel.pipeline().fireUserEventTriggered("logged in");
      }
      channel.finishAndReleaseAll();
    }
  }
}
