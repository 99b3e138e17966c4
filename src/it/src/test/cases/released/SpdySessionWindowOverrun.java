// A SPDY data frame that overruns the session's window ends the session, and is not released.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: SpdySessionHandler\.channelRead\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.spdy.DefaultSpdyDataFrame;
import io.netty.handler.codec.spdy.DefaultSpdySynStreamFrame;
import io.netty.handler.codec.spdy.SpdySessionHandler;
import io.netty.handler.codec.spdy.SpdyVersion;

public class SpdySessionWindowOverrun {
  public static void main(String[] args) {
    EmbeddedChannel channel =
        new EmbeddedChannel(new SpdySessionHandler(SpdyVersion.SPDY_3_1, true));
    channel.writeInbound(new DefaultSpdySynStreamFrame(1, 0, (byte) 0));
    ByteBuf body = channel.alloc().directBuffer().writeZero(70_000);
    channel.writeInbound(new DefaultSpdyDataFrame(1, body));
    channel.finishAndReleaseAll();
  }
}
