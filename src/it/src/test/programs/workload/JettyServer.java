package workload;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;

/** A correct Jetty echo server. A line of input stops it. */
public final class JettyServer extends Handler.Abstract {
  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(new JettyServer());
    server.start();
    System.out.println("port " + ((ServerConnector) server.getConnectors()[0]).getLocalPort());
    System.in.read();
    server.stop();
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    switch (request.getHttpURI().getPath()) {
      case "/echo" -> Content.copy(request, response, callback);
      case "/later" ->
          request.getContext().execute(() -> echoBlocking(request, response, callback));
      default -> {
        Content.Source.consumeAll(request);
        response.setStatus(HttpStatus.NOT_FOUND_404);
        callback.succeeded();
      }
    }
    return true;
  }

  private static void echoBlocking(Request request, Response response, Callback callback) {
    try {
      response.write(true, Content.Source.asByteBuffer(request), callback);
    } catch (IOException e) {
      callback.failed(e);
    }
  }
}
