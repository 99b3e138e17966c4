// The shaper shared by all channels frees only plain buffers when a channel closes, and drops any
// other message that it was holding back.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-handler:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: GlobalTrafficShapingHandler\.handlerRemoved\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.DefaultByteBufHolder;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.traffic.GlobalTrafficShapingHandler;

public class SharedShaperDropsHolder {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel();
    GlobalTrafficShapingHandler shaper =
        new GlobalTrafficShapingHandler(channel.eventLoop(), 100, 0);
    channel.pipeline().addLast(shaper);
    ByteBuf payload = channel.alloc().directBuffer().writeZero(4000);
    ChannelFuture write = channel.writeAndFlush(new DefaultByteBufHolder(payload));
    System.out.println("held back: " + !write.isDone());
    channel.finishAndReleaseAll();
    shaper.release();
  }
}
