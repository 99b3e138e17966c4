// The buffer for the expanded target of an alias record is lost when that name turns out to be
// invalid.
// source: netty/netty the changes from 4.2.15 to 4.2.16
// release: io.netty:netty-codec-dns:4.2.15.Final
// mended: 4.2.16.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: DnsCodecUtil\.decompressDomainName\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.handler.codec.dns.TcpDnsResponseDecoder;

public class AliasWithNulInTarget {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new TcpDnsResponseDecoder());
    ByteBuf reply = channel.alloc().directBuffer().writeShort(0);
    reply.writeShort(9).writeShort(0x8180).writeShort(0).writeShort(1).writeInt(0);
    reply.writeBytes(new byte[] {3, 'w', 'w', 'w', 0});
    reply.writeShort(DnsRecordType.CNAME.intValue()).writeShort(1).writeInt(60);
    reply.writeShort(5).writeBytes(new byte[] {3, 'a', 0, 'b', 0});
    reply.setShort(0, reply.readableBytes() - 2);
    try {
      channel.writeInbound(reply);
    } catch (DecoderException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
