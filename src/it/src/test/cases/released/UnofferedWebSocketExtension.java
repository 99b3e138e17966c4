// The client throws on a WebSocket extension that it never offered, and keeps the response that
// named it.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: WebSocketClientExtensionHandler\.channelRead\(
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.websocketx.extensions.WebSocketClientExtensionHandler;
import io.netty.handler.codec.http.websocketx.extensions.compression.PerMessageDeflateClientExtensionHandshaker;

public class UnofferedWebSocketExtension {
  public static void main(String[] args) {
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new HttpClientCodec(),
            new HttpObjectAggregator(8192),
            new WebSocketClientExtensionHandler(new PerMessageDeflateClientExtensionHandshaker(0)));
    FullHttpRequest request =
        new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/chat");
    request.headers().set("Connection", "Upgrade").set("Upgrade", "websocket");
    channel.writeOutbound(request);
    String response =
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            + "Sec-WebSocket-Accept: abc\r\nSec-WebSocket-Extensions: x-unheard-of\r\n\r\n";
    try {
      channel.writeInbound(ByteBufUtil.writeAscii(channel.alloc(), response));
    } catch (CodecException e) {
      System.out.println("refused: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
