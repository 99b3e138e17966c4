// A reset takes a half-received request out of the decoder's map, and does not release it.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: SpdyHttpDecoder\.decode
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.spdy.DefaultSpdyRstStreamFrame;
import io.netty.handler.codec.spdy.DefaultSpdySynStreamFrame;
import io.netty.handler.codec.spdy.SpdyHttpDecoder;
import io.netty.handler.codec.spdy.SpdyStreamStatus;
import io.netty.handler.codec.spdy.SpdySynStreamFrame;
import io.netty.handler.codec.spdy.SpdyVersion;

public class SpdyStreamReset {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new SpdyHttpDecoder(SpdyVersion.SPDY_3_1, 1024));
    SpdySynStreamFrame open = new DefaultSpdySynStreamFrame(1, 0, (byte) 0);
    open.headers()
        .set(":method", "POST")
        .set(":path", "/")
        .set(":version", "HTTP/1.1")
        .set(":host", "a")
        .set(":scheme", "http");
    channel.writeInbound(open, new DefaultSpdyRstStreamFrame(1, SpdyStreamStatus.CANCEL));
    channel.finishAndReleaseAll();
  }
}
