// The entries of a PROXY header that have been read are lost when a later one is malformed.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-haproxy:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HAProxyMessage\.(readTlvs|readNextTLV)\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;

public class ProxyHeaderWithBadTlv {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HAProxyMessageDecoder());
    ByteBuf header = ByteBufUtil.writeAscii(channel.alloc(), "\r\n\r\n\0\r\nQUIT\n");
    header.writeByte(0x21).writeByte(0x11).writeShort(12 + 5 + 4).writeZero(12);
    header.writeByte(1).writeShort(2).writeShort(0x6832);
    // This entry claims 200 bytes and has one.
    header.writeByte(2).writeShort(200).writeByte(0);
    try {
      channel.writeInbound(header);
    } catch (DecoderException e) {
      System.out.println("rejected: " + e.getMessage());
    }
    channel.finishAndReleaseAll();
  }
}
