package workload;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.FutureTask;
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

  /**
   * Only the handling thread writes. When another one ends a response, a race in Jetty now and then
   * drops the next request, with or without the agent.
   */
  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    FutureTask<ByteBuffer> body = new FutureTask<>(() -> Content.Source.asByteBuffer(request));
    String path = request.getHttpURI().getPath();
    if (path.equals("/later")) {
      request.getContext().execute(body);
    } else {
      body.run();
    }
    response.setStatus(path.equals("/missing") ? HttpStatus.NOT_FOUND_404 : HttpStatus.OK_200);
    Content.Sink.write(response, true, body.get());
    callback.succeeded();
    return true;
  }
}
