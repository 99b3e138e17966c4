// The buffer that held a PROXY line is not released when nothing followed the line in that read.
// source: jetty/jetty.project pull 10225
// release: org.eclipse.jetty:jetty-server:12.0.0
// mended: 12.0.2
// libraries: org.slf4j:slf4j-nop:2.0.17
// options: app=org.eclipse.jetty.server
// expect: Leak
//   suspect: ProxyProtocolV[12]Connection\.onUpgradeFrom\(
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ProxyConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

public class JettyProxyLineAlone {
  static void run() throws Exception {
    CountDownLatch speaksHttp = new CountDownLatch(1);
    HttpConnectionFactory http = new HttpConnectionFactory();
    http.addEventListener(
        new Connection.Listener() {
          @Override
          public void onOpened(Connection connection) {
            speaksHttp.countDown();
          }

          @Override
          public void onClosed(Connection connection) {}
        });
    Server server = new Server();
    ServerConnector connector = new ServerConnector(server, new ProxyConnectionFactory(), http);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    server.start();
    try (Socket socket = new Socket("127.0.0.1", connector.getLocalPort())) {
      socket.getOutputStream().write("PROXY TCP4 127.0.0.1 127.0.0.1 4000 80\r\n".getBytes());
      speaksHttp.await();
      socket.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes());
      System.out.println(new String(socket.getInputStream().readAllBytes(), 0, 12));
    }
    server.stop();
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
