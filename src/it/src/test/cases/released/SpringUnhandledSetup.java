// A SETUP frame that no handler is mapped to keeps the count that was added for the handler.
// source: spring-projects/spring-framework issue 32424
// release: org.springframework:spring-messaging:6.1.6
// mended: 6.1.7
// libraries: io.rsocket:rsocket-transport-local:1.1.3 org.springframework:spring-context:6.1.6
// misblamed: the method that has the count is named, and the fix is where no handler is found
// expect: Leak
//   suspect: RSocketMessageHandler\.handleNoMatch\(
import io.rsocket.Closeable;
import io.rsocket.RSocket;
import io.rsocket.SocketAcceptor;
import io.rsocket.core.RSocketConnector;
import io.rsocket.core.RSocketServer;
import io.rsocket.transport.local.LocalClientTransport;
import io.rsocket.transport.local.LocalServerTransport;
import io.rsocket.util.DefaultPayload;
import org.springframework.messaging.rsocket.annotation.support.RSocketMessageHandler;

public class SpringUnhandledSetup {
  static void connect(SocketAcceptor acceptor) throws InterruptedException {
    Closeable server =
        RSocketServer.create(acceptor).bind(LocalServerTransport.create("quotes")).block();
    RSocket client =
        RSocketConnector.create()
            .dataMimeType("text/plain")
            .setupPayload(DefaultPayload.create("client-7"))
            .connect(LocalClientTransport.create("quotes"))
            .block();
    Thread.sleep(500);
    client.dispose();
    server.dispose();
    Thread.sleep(200);
  }

  public static void main(String[] args) throws InterruptedException {
    RSocketMessageHandler handler = new RSocketMessageHandler();
    handler.afterPropertiesSet();
    connect(handler.responder());
  }
}
