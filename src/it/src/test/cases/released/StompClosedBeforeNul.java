// The decoder keeps a frame's body until its NUL comes, and the connection closes first.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-stomp:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: StompSubframeDecoder\.
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.stomp.StompSubframeDecoder;

public class StompClosedBeforeNul {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new StompSubframeDecoder());
    channel.writeInbound(ByteBufUtil.writeAscii(channel.alloc(), "SEND\ncontent-length:4\n\nbody"));
    channel.finishAndReleaseAll();
  }
}
