// The WebSocket transport logs a pong frame and drops it without a release.
// source: rsocket/rsocket-java pull 707
// release: io.rsocket:rsocket-transport-netty:1.0.0-RC5
// mended: 1.0.0-RC6
// expect: Leak
//   suspect: WebsocketServerTransport\$\d+\.channelRead\(
import io.rsocket.AbstractRSocket;
import io.rsocket.RSocketFactory;
import io.rsocket.transport.netty.server.CloseableChannel;
import io.rsocket.transport.netty.server.WebsocketServerTransport;
import java.net.Socket;
import reactor.core.publisher.Mono;

public class RSocketWebSocketPong {
  public static void main(String[] args) throws Exception {
    CloseableChannel server =
        RSocketFactory.receive()
            .acceptor((setup, peer) -> Mono.just(new AbstractRSocket() {}))
            .transport(WebsocketServerTransport.create("127.0.0.1", 0))
            .start()
            .block();
    try (Socket socket = new Socket("127.0.0.1", server.address().getPort())) {
      String upgrade =
          "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
              + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
      socket.getOutputStream().write(upgrade.getBytes());
      socket.getInputStream().read();
      Thread.sleep(300);
      socket.getOutputStream().write(new byte[] {(byte) 0x8a, (byte) 0x82, 0, 0, 0, 0, 'h', 'i'});
      Thread.sleep(300);
    }
    server.dispose();
    Thread.sleep(200);
  }
}
