// Waits for a PROXY line, and treats the connection as plain when another greeting comes.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class ProtocolFallback {
  record Greeting(String peer, ByteBuf bytes) {}

  static class Sniffer extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      ByteBuf bytes = (ByteBuf) msg;
      String text = bytes.toString(StandardCharsets.US_ASCII);
      if (text.startsWith("PROXY ")) {
        bytes.release();
        ctx.fireUserEventTriggered(text.substring(6));
      } else {
        notProxied(ctx, bytes);
      }
      ctx.pipeline().remove(this);
    }

    void notProxied(ChannelHandlerContext ctx, ByteBuf bytes) { // suspect
      ctx.fireUserEventTriggered("direct");
      ctx.fireChannelRead(bytes.retain());
    }
  }

  static final class SnifferV2 extends Sniffer {
    @Override
    void notProxied(ChannelHandlerContext ctx, ByteBuf bytes) {
      ctx.fireUserEventTriggered("direct");
      ctx.fireChannelRead(bytes);
    }
  }

  static final class Intake extends SimpleChannelInboundHandler<ByteBuf> {
    final Mailroom mailroom;
    String peer;

    Intake(Mailroom mailroom) {
      this.mailroom = mailroom;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
      peer = event.toString();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf bytes) {
      mailroom.post(new Greeting(peer, bytes.retain()));
    }
  }

  static final class Mailroom {
    final ExecutorService clerk = Executors.newSingleThreadExecutor();

    void post(Greeting greeting) {
      clerk.execute(() -> file(greeting));
    }

    void file(Greeting greeting) {
      try {
        System.out.println(
            greeting.peer() + " sent " + greeting.bytes().readableBytes() + " bytes");
      } finally {
        greeting.bytes().release();
      }
    }

    void close() throws InterruptedException {
      clerk.shutdown();
      clerk.awaitTermination(5, TimeUnit.SECONDS);
    }
  }

  public static void main(String[] args) throws Exception {
    Mailroom mailroom = new Mailroom();
    EmbeddedChannel channel =
        new EmbeddedChannel(
            Boolean.getBoolean("fixed") ? new SnifferV2() : new Sniffer(), new Intake(mailroom));
    channel.writeInbound(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "EHLO mail"));
    channel.finishAndReleaseAll();
    mailroom.close();
  }
}
