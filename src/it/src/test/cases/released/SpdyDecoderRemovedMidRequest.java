// The SPDY decoder frees its half-received messages when the channel closes, but not when it is
// taken out of the pipeline.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: SpdyHttpDecoder\.
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.spdy.DefaultSpdyDataFrame;
import io.netty.handler.codec.spdy.DefaultSpdySynStreamFrame;
import io.netty.handler.codec.spdy.SpdyHttpDecoder;
import io.netty.handler.codec.spdy.SpdySynStreamFrame;
import io.netty.handler.codec.spdy.SpdyVersion;

public class SpdyDecoderRemovedMidRequest {
  public static void main(String[] args) {
    SpdyHttpDecoder decoder = new SpdyHttpDecoder(SpdyVersion.SPDY_3_1, 1024);
    EmbeddedChannel channel = new EmbeddedChannel(decoder);
    SpdySynStreamFrame open = new DefaultSpdySynStreamFrame(1, 0, (byte) 0);
    open.headers().set(":method", "PUT").set(":path", "/notes").set(":version", "HTTP/1.1");
    open.headers().set(":host", "localhost").set(":scheme", "https");
    channel.writeInbound(
        open, new DefaultSpdyDataFrame(1, ByteBufUtil.writeAscii(channel.alloc(), "first half")));
    channel.pipeline().remove(decoder);
    channel.finishAndReleaseAll();
  }
}
