package bench.programs;

import bench.EchoHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** Starts a Reactor Netty server, serves one request, and loads the classes listed in a file. */
public final class LargeApplication {
  private LargeApplication() {}

  public static void main(String[] args) throws IOException {
    DisposableServer server =
        HttpServer.create()
            .bindAddress(() -> new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .handle((request, response) -> response.send(request.receive().retain()))
            .bindNow();
    call(server.port());
    int unloadable = 0;
    for (String name : Files.readAllLines(Path.of(args[0]))) {
      try {
        Class.forName(name, false, LargeApplication.class.getClassLoader());
      } catch (ClassNotFoundException | NoClassDefFoundError needsOptionalLibrary) {
        unloadable++;
      }
    }
    Conversation.pause(unloadable);
    call(server.port());
    server.disposeNow();
    Conversation.exit();
  }

  private static void call(int port) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write(EchoHandler.REQUEST.getBytes(StandardCharsets.US_ASCII));
      if (socket.getInputStream().read() < 0) {
        throw new IOException("The server did not answer");
      }
    }
  }
}
