// A DNS record's data is retained before the record is built, and building it fails on a name with
// an empty label.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-dns:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: DefaultDnsRecordDecoder\.decodeRecord\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.dns.DatagramDnsResponseDecoder;
import java.net.InetSocketAddress;

public class DnsRecordWithBadName {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new DatagramDnsResponseDecoder());
    ByteBuf reply = channel.alloc().directBuffer();
    reply.writeShort(7).writeShort(0x8180).writeShort(0).writeShort(1).writeInt(0);
    reply.writeByte(4).writeBytes(new byte[] {'a', '.', '.', 'b'}).writeByte(0);
    reply.writeShort(1).writeShort(1).writeInt(60).writeShort(4).writeInt(0x7f000001);
    InetSocketAddress client = new InetSocketAddress("127.0.0.1", 40000);
    InetSocketAddress server = new InetSocketAddress("127.0.0.1", 5353);
    try {
      channel.writeInbound(new DatagramPacket(reply, client, server));
    } catch (DecoderException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
