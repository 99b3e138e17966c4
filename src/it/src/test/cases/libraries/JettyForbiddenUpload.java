// A handler on a real server rejects an upload by its first byte, and keeps that chunk.
// libraries: jetty
// expect: Leak
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;

public class JettyForbiddenUpload {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Uploads extends Handler.Abstract {
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
      consume(request, response, callback);
      return true;
    }

    private void consume(Request request, Response response, Callback callback) { // suspect
      while (true) {
        Content.Chunk chunk = request.read();
        if (chunk == null) {
          request.demand(() -> consume(request, response, callback));
          return;
        }
        if (isScript(chunk)) {
          if (FIXED) {
            chunk.release();
          }
          response.setStatus(403);
          break;
        }
        boolean last = chunk.isLast();
        chunk.release();
        if (last) {
          break;
        }
      }
      callback.succeeded();
    }

    private static boolean isScript(Content.Chunk chunk) {
      return chunk.hasRemaining() && chunk.getByteBuffer().get() == '#';
    }
  }

  static void upload(int port, String body) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", port)) {
      String head =
          "PUT /file HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: " + body.length();
      socket
          .getOutputStream()
          .write((head + "\r\n\r\n" + body).getBytes(StandardCharsets.US_ASCII));
      socket.getInputStream().readAllBytes();
    }
  }

  public static void main(String[] args) throws Exception {
    Server server = new Server(null, null, new ArrayByteBufferPool());
    ServerConnector connector = new ServerConnector(server, 1, 1);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    server.setHandler(new Uploads());
    server.start();
    for (int i = 0; i < 12; i++) {
      upload(connector.getLocalPort(), i == 8 ? "#!/bin/sh" : "plain text");
    }
    server.stop();
  }
}
