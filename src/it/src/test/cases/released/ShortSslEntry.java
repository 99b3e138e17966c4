// A PROXY header's SSL entry is retained before its fixed fields are read, and an entry too short
// for them makes the read throw.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-haproxy:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HAProxyMessage\.readNextTLV\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;

public class ShortSslEntry {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HAProxyMessageDecoder());
    ByteBuf header = ByteBufUtil.writeAscii(channel.alloc(), "\r\n\r\n\0\r\nQUIT\n");
    header.writeByte(0x21).writeByte(0x11).writeShort(12 + 5);
    header.writeInt(0x7f000001).writeInt(0x7f000001).writeShort(40000).writeShort(443);
    header.writeByte(0x20).writeShort(2).writeShort(0);
    try {
      channel.writeInbound(header);
    } catch (DecoderException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
