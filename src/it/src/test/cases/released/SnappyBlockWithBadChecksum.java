// The Snappy decoder loses the block it has just expanded when the checksum does not match.
// source: netty/netty commit 7db3e01498
// release: io.netty:netty-codec:4.1.3.Final
// mended: 4.1.4.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// libraries: io.netty:netty-transport:4.1.36.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: SnappyFrameDecoder\.decode\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.compression.SnappyFrameDecoder;
import java.nio.charset.StandardCharsets;

public class SnappyBlockWithBadChecksum {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new SnappyFrameDecoder(true));
    ByteBuf stream = channel.alloc().directBuffer();
    stream.writeByte(0xff).writeMediumLE(6).writeCharSequence("sNaPpY", StandardCharsets.US_ASCII);
    stream.writeByte(0).writeMediumLE(11).writeIntLE(12345); // a compressed block, and its checksum
    stream.writeByte(5).writeByte(4 << 2).writeCharSequence("hello", StandardCharsets.US_ASCII);
    try {
      channel.writeInbound(stream);
    } catch (DecoderException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
