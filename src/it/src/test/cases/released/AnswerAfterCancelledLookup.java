// A DNS answer that arrives after its lookup was cancelled is ignored without a release.
// source: netty/netty commit c6c0984b8e
// release: io.netty:netty-resolver-dns:4.1.21.Final
// mended: 4.1.22.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// options: app=io.netty.resolver.dns
// misblamed: the promise where it stays is named, and its listener never takes it out
// expect: Leak
//   suspect: DnsNameResolverContext\$\d+\.operationComplete\(
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.resolver.ResolvedAddressTypes;
import io.netty.resolver.dns.DnsNameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.SingletonDnsServerAddressStreamProvider;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class AnswerAfterCancelledLookup {
  public static void main(String[] args) throws Exception {
    NioEventLoopGroup group = new NioEventLoopGroup(1);
    try (DatagramSocket udp = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      InetSocketAddress server = (InetSocketAddress) udp.getLocalSocketAddress();
      DnsNameResolver resolver =
          new DnsNameResolverBuilder(group.next())
              .channelType(NioDatagramChannel.class)
              .nameServerProvider(new SingletonDnsServerAddressStreamProvider(server))
              .resolvedAddressTypes(ResolvedAddressTypes.IPV4_ONLY)
              .searchDomains(List.of())
              .optResourceEnabled(false)
              .build();
      var lookup = resolver.resolveAll("slow.test.");
      var packet = new java.net.DatagramPacket(new byte[512], 512);
      udp.receive(packet);
      System.out.println("cancelled: " + lookup.cancel(false));
      ByteBuffer reply = ByteBuffer.wrap(packet.getData()).position(packet.getLength());
      reply.put(2, (byte) 0x81).put(7, (byte) 1); // a response, with one answer
      reply
          .putInt(0xc00c0001)
          .putShort((short) 1)
          .putInt(60)
          .putShort((short) 4)
          .putInt(0x7f000001);
      packet.setLength(reply.position());
      udp.send(packet);
      Thread.sleep(500); // nothing tells a cancelled caller that the answer was read
      resolver.close();
    } finally {
      group.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
    }
  }
}
