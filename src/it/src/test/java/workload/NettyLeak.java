package workload;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;

/** A handler that drops empty frames without releasing them. */
public final class NettyLeak extends ChannelInboundHandlerAdapter implements Runnable {
  public static void main(String[] args) {
    new NettyLeak().run();
    System.out.println("finished");
  }

  @Override
  public void run() {
    EmbeddedChannel channel = new EmbeddedChannel(this);
    for (int i = 0; i < 100; i++) {
      channel.writeInbound(channel.alloc().directBuffer(16).writeZero(i % 10));
    }
    channel.finishAndReleaseAll();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf frame = (ByteBuf) message;
    if (!frame.isReadable()) {
      return;
    }
    context.fireChannelRead(frame);
  }
}
