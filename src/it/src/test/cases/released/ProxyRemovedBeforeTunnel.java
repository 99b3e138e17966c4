// Writes that wait for a proxy tunnel are forgotten when the handler is removed before the tunnel
// is up.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-handler-proxy:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: \.ProxyHandler\.
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.proxy.ProxyHandler;
import io.netty.handler.proxy.Socks5ProxyHandler;
import java.net.InetSocketAddress;

public class ProxyRemovedBeforeTunnel {
  public static void main(String[] args) {
    ProxyHandler proxy = new Socks5ProxyHandler(new InetSocketAddress("127.0.0.1", 1080));
    EmbeddedChannel channel = new EmbeddedChannel(proxy);
    ChannelFuture greeting =
        channel.writeAndFlush(ByteBufUtil.writeAscii(channel.alloc(), "hello"));
    channel.pipeline().remove(proxy);
    System.out.println("write finished: " + greeting.isDone());
    channel.finishAndReleaseAll();
  }
}
