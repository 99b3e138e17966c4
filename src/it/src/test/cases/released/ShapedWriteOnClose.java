// When the channel closes, the traffic shaper releases the buffers in its queue but not the
// messages.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: ChannelTrafficShapingHandler\.handlerRemoved
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.traffic.ChannelTrafficShapingHandler;

public class ShapedWriteOnClose {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new ChannelTrafficShapingHandler(1, 0));
    channel.write(new DefaultHttpContent(channel.alloc().directBuffer().writeZero(4000)));
    channel.finishAndReleaseAll();
  }
}
