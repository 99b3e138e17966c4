// Releasing a PROXY header frees its entries only two levels deep, so those inside a nested SSL
// entry stay retained.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-haproxy:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// misblamed: the list where it stays is named, and the clean-up never reaches that list
// expect: Leak
//   suspect: HAProxyMessage\.deallocate\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;

public class ProxyHeaderWithNestedSsl {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HAProxyMessageDecoder());
    ByteBuf header = ByteBufUtil.writeAscii(channel.alloc(), "\r\n\r\n\0\r\nQUIT\n");
    header.writeByte(0x21).writeByte(0x11).writeShort(12 + 22);
    header.writeInt(0x7f000001).writeInt(0x7f000001).writeShort(40000).writeShort(443);
    header.writeByte(0x20).writeShort(19).writeByte(1).writeInt(0);
    header.writeByte(0x20).writeShort(11).writeByte(1).writeInt(0);
    header.writeByte(0x22).writeShort(3).writeBytes(new byte[] {'a', 'd', 'a'});
    channel.writeInbound(header);
    HAProxyMessage message = channel.readInbound();
    System.out.println(message.tlvs().size() + " entries");
    message.release();
    channel.finishAndReleaseAll();
  }
}
