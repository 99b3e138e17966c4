// Bytes that arrive together with the WebSocket handshake response are passed on and also released.
// source: line/armeria pull 5495
// release: com.linecorp.armeria:armeria:1.27.2
// mended: 1.27.3
// expect: OverRelease or UseAfterRelease
//   suspect: WebSocketHttp1ClientChannelHandler\.channelRead\(
import com.linecorp.armeria.client.ClientFactory;
import com.linecorp.armeria.client.websocket.WebSocketClient;
import com.linecorp.armeria.client.websocket.WebSocketSession;
import com.linecorp.armeria.common.websocket.WebSocket;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.concurrent.CompletionException;

public class ArmeriaFrameBehindHandshake {
  /** Accepts the upgrade, and sends a text frame and a close frame in the same write. */
  static void serve(ServerSocket listener) {
    try (Socket socket = listener.accept()) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
      String key = "";
      for (String line = in.readLine(); !line.isEmpty(); line = in.readLine()) {
        if (line.toLowerCase().startsWith("sec-websocket-key:")) {
          key = line.substring(18).trim() + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
        }
      }
      byte[] digest = MessageDigest.getInstance("SHA-1").digest(key.getBytes());
      String reply =
          "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
              + ("Sec-WebSocket-Accept: " + Base64.getEncoder().encodeToString(digest))
              + "\r\n\r\n\201\002hi\210\002\003\350";
      socket.getOutputStream().write(reply.getBytes(StandardCharsets.ISO_8859_1));
      in.read();
    } catch (Exception e) {
      System.out.println("server: " + e);
    }
  }

  public static void main(String[] args) throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ClientFactory factory = ClientFactory.builder().workerGroup(1).build()) {
      new Thread(() -> serve(listener)).start();
      WebSocketSession session =
          WebSocketClient.builder("ws+h1c://127.0.0.1:" + listener.getLocalPort())
              .factory(factory)
              .build()
              .connect("/greeting")
              .join();
      session.setOutbound(WebSocket.streaming());
      System.out.println(session.inbound().collect().join());
    } catch (CompletionException e) {
      System.out.println("failed: " + e.getCause());
    }
  }
}
