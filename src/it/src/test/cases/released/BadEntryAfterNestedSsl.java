// When an entry inside a PROXY header's SSL entry is malformed, the clean-up skips the children of
// a nested SSL entry before it.
// source: netty/netty the changes from 4.2.17 to 4.2.18
// release: io.netty:netty-codec-haproxy:4.2.17.Final
// mended: 4.2.18.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HAProxyMessage\.readNextTLV\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;

public class BadEntryAfterNestedSsl {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HAProxyMessageDecoder());
    ByteBuf header = ByteBufUtil.writeAscii(channel.alloc(), "\r\n\r\n\0\r\nQUIT\n");
    header.writeByte(0x21).writeByte(0x11).writeShort(12 + 26);
    header.writeInt(0x7f000001).writeInt(0x7f000001).writeShort(40000).writeShort(443);
    header.writeByte(0x20).writeShort(23).writeByte(1).writeInt(0);
    header.writeByte(0x20).writeShort(11).writeByte(1).writeInt(0);
    header.writeByte(0x22).writeShort(3).writeBytes(new byte[] {'a', 'd', 'a'});
    // This entry claims more bytes than are left.
    header.writeByte(0x21).writeShort(99).writeByte('x');
    try {
      channel.writeInbound(header);
    } catch (DecoderException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
