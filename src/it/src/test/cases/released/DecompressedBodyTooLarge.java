// A piece of decompressed HTTP/2 data is not released when the listener that is shown it throws.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http2:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: DelegatingDecompressorFrameListener\$Http2Decompressor\$1\.channelRead\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.DefaultHttp2Connection;
import io.netty.handler.codec.http2.DelegatingDecompressorFrameListener;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2ConnectionHandlerBuilder;
import io.netty.handler.codec.http2.Http2FrameListener;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.netty.handler.codec.http2.InboundHttp2ToHttpAdapterBuilder;
import java.io.ByteArrayOutputStream;
import java.util.zip.GZIPOutputStream;

public class DecompressedBodyTooLarge {
  public static void main(String[] args) throws Exception {
    Http2Connection connection = new DefaultHttp2Connection(true);
    Http2FrameListener adapter =
        new InboundHttp2ToHttpAdapterBuilder(connection).maxContentLength(16).build();
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new Http2ConnectionHandlerBuilder()
                .connection(connection)
                .frameListener(new DelegatingDecompressorFrameListener(connection, adapter, 0))
                .build());
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(zipped)) {
      gzip.write(new byte[40]);
    }
    ByteBuf wire = ByteBufUtil.writeAscii(channel.alloc(), "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
    wire.writeMedium(0).writeByte(Http2FrameTypes.SETTINGS).writeByte(0).writeInt(0);
    // HPACK for: POST, http, /, content-encoding: gzip.
    byte[] headers = ByteBufUtil.decodeHexDump("8386845a04677a6970");
    wire.writeMedium(headers.length).writeByte(Http2FrameTypes.HEADERS).writeByte(4).writeInt(1);
    wire.writeBytes(headers);
    wire.writeMedium(zipped.size()).writeByte(Http2FrameTypes.DATA).writeByte(0).writeInt(1);
    channel.writeInbound(wire.writeBytes(zipped.toByteArray()));
    channel.finishAndReleaseAll();
  }
}
