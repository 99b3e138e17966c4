// The frame codec lends the upgrade request to a method that consumes it, without taking a count
// for it.
// source: netty/netty commit 379ac890f4
// release: io.netty:netty-codec-http2:4.1.15.Final
// mended: 4.1.16.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// options: app=io.netty.handler
// expect: OverRelease or UseAfterRelease
//   suspect: Http2FrameCodec\.userEventTriggered\(
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerUpgradeHandler;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2ServerUpgradeCodec;

public class CleartextUpgradeWithBody {
  public static void main(String[] args) {
    HttpServerCodec http1 = new HttpServerCodec();
    HttpServerUpgradeHandler upgrader =
        new HttpServerUpgradeHandler(
            http1,
            protocol -> new Http2ServerUpgradeCodec(Http2FrameCodecBuilder.forServer().build()),
            8192);
    EmbeddedChannel channel = new EmbeddedChannel(http1, upgrader);
    String request =
        "POST /notes HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5\r\n"
            + "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
            + "HTTP2-Settings: AAMAAABk\r\n\r\nhello";
    try {
      channel.writeInbound(ByteBufUtil.writeAscii(channel.alloc(), request));
      System.out.println("upgraded: " + channel.pipeline().names());
    } catch (RuntimeException e) {
      System.out.println("failed: " + e);
    }
    channel.close();
    channel.releaseOutbound();
    try {
      channel.releaseInbound();
    } catch (RuntimeException e) {
      System.out.println("failed to free the body: " + e);
    }
  }
}
