// A DNS query in a datagram is parsed twice, and the first result is thrown away with its records.
// source: netty/netty pull 11592
// release: io.netty:netty-codec-dns:4.1.67.Final
// mended: 4.1.68.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: DatagramDnsQueryDecoder\.decode\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.dns.DatagramDnsQueryDecoder;
import java.net.InetSocketAddress;

public class DnsQueryParsedTwice {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new DatagramDnsQueryDecoder());
    ByteBuf query = channel.alloc().directBuffer();
    query.writeShort(7).writeShort(0x0100).writeShort(1).writeInt(0).writeShort(1);
    query.writeByte(4).writeBytes(new byte[] {'t', 'e', 's', 't'}).writeByte(0);
    query.writeShort(1).writeShort(1);
    // The EDNS record that most resolvers add.
    query.writeByte(0).writeShort(41).writeShort(1232).writeInt(0).writeShort(0);
    InetSocketAddress client = new InetSocketAddress("127.0.0.1", 40000);
    InetSocketAddress server = new InetSocketAddress("127.0.0.1", 5353);
    try {
      channel.writeInbound(new DatagramPacket(query, server, client));
    } catch (DecoderException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
