// The body of a STOMP frame is lost when the byte after it is not the closing NUL.
// source: netty/netty pull 11727
// release: io.netty:netty-codec-stomp:4.1.68.Final
// mended: 4.1.69.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: StompSubframeDecoder\.decode\(
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.stomp.StompSubframeDecoder;
import java.util.List;

public class StompFrameWithoutNul {
  public static void main(String[] args) {
    for (String end : List.of("\0", "\0", "!", "\0")) {
      EmbeddedChannel channel = new EmbeddedChannel(new StompSubframeDecoder());
      String frame = "SEND\ndestination:/queue/a\ncontent-length:5\n\nhello" + end;
      channel.writeInbound(ByteBufUtil.writeAscii(channel.alloc(), frame));
      channel.finishAndReleaseAll();
    }
  }
}
