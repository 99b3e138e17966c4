// A compressor is made for a response's headers, and never closed when the stream turns out to be
// gone.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http2:4.1.128.Final
// mended: 4.1.141.Final
// libraries: com.github.luben:zstd-jni:1.5.6-10
// options: app=io.netty.handler
// misblamed: the encoder that has it is named, and the fix closes that encoder's channel
// expect: Leak
//   suspect: CompressorHttp2ConnectionEncoder\.(writeHeaders|bindCompressorToStream|newCompressor)
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.CompressorHttp2ConnectionEncoder;
import io.netty.handler.codec.http2.DefaultHttp2Connection;
import io.netty.handler.codec.http2.DefaultHttp2ConnectionDecoder;
import io.netty.handler.codec.http2.DefaultHttp2ConnectionEncoder;
import io.netty.handler.codec.http2.DefaultHttp2FrameReader;
import io.netty.handler.codec.http2.DefaultHttp2FrameWriter;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2ConnectionDecoder;
import io.netty.handler.codec.http2.Http2ConnectionEncoder;
import io.netty.handler.codec.http2.Http2ConnectionHandlerBuilder;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.netty.handler.codec.http2.Http2Headers;

public class CompressedResponseAfterReset {
  public static void main(String[] args) {
    Http2Connection connection = new DefaultHttp2Connection(true);
    Http2ConnectionEncoder encoder =
        new CompressorHttp2ConnectionEncoder(
            new DefaultHttp2ConnectionEncoder(connection, new DefaultHttp2FrameWriter()));
    Http2ConnectionDecoder decoder =
        new DefaultHttp2ConnectionDecoder(connection, encoder, new DefaultHttp2FrameReader());
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new Http2ConnectionHandlerBuilder()
                .codec(decoder, encoder)
                .frameListener(new Http2FrameAdapter())
                .build());
    ByteBuf wire = ByteBufUtil.writeAscii(channel.alloc(), "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
    wire.writeMedium(0).writeByte(Http2FrameTypes.SETTINGS).writeByte(0).writeInt(0);
    // A GET of /, which the client cancels at once.
    wire.writeMedium(3)
        .writeByte(Http2FrameTypes.HEADERS)
        .writeByte(5)
        .writeInt(1)
        .writeMedium(0x828684);
    wire.writeMedium(4).writeByte(Http2FrameTypes.RST_STREAM).writeByte(0).writeInt(1).writeInt(8);
    channel.writeInbound(wire);
    Http2Headers response = new DefaultHttp2Headers().status("200").set("content-encoding", "zstd");
    ChannelHandlerContext ctx = channel.pipeline().firstContext();
    System.out.println(
        "not sent: " + encoder.writeHeaders(ctx, 1, response, 0, false, ctx.newPromise()).cause());
    channel.finishAndReleaseAll();
  }
}
