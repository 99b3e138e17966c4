// A decoded PROXY header holds slices of the input, but has no count of its own through which to
// free them.
// source: netty/netty pull 9250
// release: io.netty:netty-codec-haproxy:4.1.36.Final
// mended: 4.1.37.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HAProxyMessage\.
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.util.ReferenceCountUtil;

public class ProxyHeaderNotCounted {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HAProxyMessageDecoder());
    ByteBuf header = ByteBufUtil.writeAscii(channel.alloc(), "\r\n\r\n\0\r\nQUIT\n");
    header.writeByte(0x21).writeByte(0x11).writeShort(12 + 5);
    header.writeInt(0x7f000001).writeInt(0x7f000001).writeShort(40000).writeShort(443);
    header.writeByte(0x01).writeShort(2).writeByte('h').writeByte('2');
    channel.writeInbound(header);
    HAProxyMessage message = channel.readInbound();
    System.out.println("from " + message.sourceAddress());
    ReferenceCountUtil.release(message);
    channel.finishAndReleaseAll();
  }
}
