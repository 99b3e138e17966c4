// An answer fetched over TCP after a truncated one is retained for each of two promises, and the
// caller gives back only one count.
// source: netty/netty pull 9647
// release: io.netty:netty-resolver-dns:4.1.42.Final
// mended: 4.1.43.Final
// options: app=io.netty.resolver.dns
// expect: Leak
//   suspect: DnsNameResolver\$DnsResponseHandler|DnsQueryContext\.(finish|setSuccess)\(
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.dns.DefaultDnsQuestion;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.handler.codec.dns.DnsSection;
import io.netty.resolver.dns.DnsNameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.SingletonDnsServerAddressStreamProvider;
import java.io.DataInputStream;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;

public class TruncatedAnswerRetriedOverTcp {
  public static void main(String[] args) throws Exception {
    NioEventLoopGroup group = new NioEventLoopGroup(1);
    try (ServerSocket tcp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        DatagramSocket udp = new DatagramSocket(tcp.getLocalSocketAddress())) {
      InetSocketAddress server = (InetSocketAddress) tcp.getLocalSocketAddress();
      DnsNameResolver resolver =
          new DnsNameResolverBuilder(group.next())
              .channelType(NioDatagramChannel.class)
              .socketChannelType(NioSocketChannel.class)
              .nameServerProvider(new SingletonDnsServerAddressStreamProvider(server))
              .optResourceEnabled(false)
              .build();
      var lookup = resolver.query(server, new DefaultDnsQuestion("big.test", DnsRecordType.A));
      var packet = new java.net.DatagramPacket(new byte[512], 512);
      udp.receive(packet);
      packet.getData()[2] |= (byte) 0x82; // a response, truncated
      udp.send(packet);
      try (Socket client = tcp.accept()) {
        DataInputStream in = new DataInputStream(client.getInputStream());
        byte[] query = in.readNBytes(in.readUnsignedShort());
        ByteBuffer reply = ByteBuffer.allocate(query.length + 18);
        reply.putShort((short) (query.length + 16)).put(query).put(4, (byte) 0x81).put(9, (byte) 1);
        reply
            .putInt(0xc00c0001)
            .putShort((short) 1)
            .putInt(60)
            .putShort((short) 4)
            .putInt(0x7f000001);
        client.getOutputStream().write(reply.array());
        var answer = lookup.get();
        System.out.println("answers: " + answer.content().count(DnsSection.ANSWER));
        answer.release();
      }
      resolver.close();
    } finally {
      group.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
    }
  }
}
