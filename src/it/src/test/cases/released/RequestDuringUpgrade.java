// A second request, written while an upgrade is pending, is refused and not released.
// source: netty/netty pull 14342
// release: io.netty:netty-codec-http:4.1.113.Final
// mended: 4.1.114.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: HttpClientUpgradeHandler\.write\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpClientUpgradeHandler;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.util.Collection;
import java.util.List;

public class RequestDuringUpgrade {
  static final class Tunnel implements HttpClientUpgradeHandler.UpgradeCodec {
    @Override
    public CharSequence protocol() {
      return "tunnel";
    }

    @Override
    public Collection<CharSequence> setUpgradeHeaders(
        ChannelHandlerContext ctx, HttpRequest request) {
      return List.of();
    }

    @Override
    public void upgradeTo(ChannelHandlerContext ctx, FullHttpResponse response) {}
  }

  public static void main(String[] args) {
    HttpClientCodec codec = new HttpClientCodec();
    EmbeddedChannel channel =
        new EmbeddedChannel(codec, new HttpClientUpgradeHandler(codec, new Tunnel(), 1024));
    for (String order : List.of("tea", "scones")) {
      ByteBuf body = ByteBufUtil.writeAscii(channel.alloc(), order);
      ChannelFuture written =
          channel.writeAndFlush(
              new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/orders", body));
      System.out.println(order + " sent: " + written.isSuccess());
    }
    channel.finishAndReleaseAll();
  }
}
