// A connector reuses its setup payload for each connection, and the first one frees it.
// source: rsocket/rsocket-java pull 843
// release: io.rsocket:rsocket-transport-local:1.0.0
// mended: 1.0.1
// misblamed: the encoder that gives the buffer away is named, and the fix copies it earlier
// expect: OverRelease or UseAfterRelease
//   suspect: RSocketConnector\.setupPayload\(
// expect: Leak
// expect: Leak
import io.netty.util.IllegalReferenceCountException;
import io.rsocket.Closeable;
import io.rsocket.RSocket;
import io.rsocket.core.RSocketConnector;
import io.rsocket.core.RSocketServer;
import io.rsocket.transport.local.LocalClientTransport;
import io.rsocket.transport.local.LocalServerTransport;
import io.rsocket.util.ByteBufPayload;
import reactor.core.publisher.Mono;

public class RSocketSetupPayloadReused {
  public static void main(String[] args) throws InterruptedException {
    Closeable server = RSocketServer.create().bind(LocalServerTransport.create("quotes")).block();
    Mono<RSocket> connect =
        RSocketConnector.create()
            .setupPayload(ByteBufPayload.create("token"))
            .connect(LocalClientTransport.create("quotes"));
    for (int i = 0; i < 2; i++) {
      try {
        RSocket client = connect.block();
        Thread.sleep(200);
        client.dispose();
      } catch (IllegalReferenceCountException e) {
        System.out.println("the setup payload was already freed");
      }
    }
    server.dispose();
  }
}
