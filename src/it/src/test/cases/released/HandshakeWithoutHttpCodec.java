// The response to a WebSocket handshake is built, and dropped when the pipeline has no HTTP codec.
// source: netty/netty pull 13338
// release: io.netty:netty-codec-http:4.1.91.Final
// mended: 4.1.92.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: WebSocketServerHandshaker\.handshake\(
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;

public class HandshakeWithoutHttpCodec {
  static void upgrade(EmbeddedChannel channel) {
    FullHttpRequest request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1, HttpMethod.GET, "/chat", channel.alloc().buffer());
    request
        .headers()
        .set("Connection", "Upgrade")
        .set("Upgrade", "websocket")
        .set("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==");
    ChannelFuture done =
        new WebSocketServerHandshaker13("/chat", null, false, 1024).handshake(channel, request);
    System.out.println("upgraded: " + done.isSuccess());
    request.release();
    channel.finishAndReleaseAll();
  }

  public static void main(String[] args) {
    upgrade(new EmbeddedChannel(new HttpServerCodec()));
    upgrade(new EmbeddedChannel());
  }
}
