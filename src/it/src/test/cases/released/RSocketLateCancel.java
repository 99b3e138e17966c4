// Cancelling a stream that has just ended releases the request's payload a second time.
// source: rsocket/rsocket-java pull 894
// release: io.rsocket:rsocket-transport-local:1.0.1
// mended: 1.0.2
// expect: OverRelease
//   suspect: RSocketRequester\$\d+\.hookOnCancel\(
import io.netty.util.IllegalReferenceCountException;
import io.rsocket.Payload;
import io.rsocket.RSocket;
import io.rsocket.SocketAcceptor;
import io.rsocket.core.RSocketConnector;
import io.rsocket.core.RSocketServer;
import io.rsocket.transport.local.LocalClientTransport;
import io.rsocket.transport.local.LocalServerTransport;
import io.rsocket.util.ByteBufPayload;
import java.util.concurrent.CountDownLatch;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;

public class RSocketLateCancel {
  static final class Reader implements CoreSubscriber<Payload> {
    final CountDownLatch ended = new CountDownLatch(1);
    volatile Subscription subscription;

    @Override
    public void onSubscribe(Subscription subscription) {
      this.subscription = subscription;
      subscription.request(10);
    }

    @Override
    public void onNext(Payload payload) {
      payload.release();
    }

    @Override
    public void onError(Throwable error) {
      ended.countDown();
    }

    @Override
    public void onComplete() {
      ended.countDown();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    io.rsocket.Closeable server =
        RSocketServer.create(
                SocketAcceptor.forRequestStream(
                    request -> {
                      request.release();
                      return Flux.empty();
                    }))
            .bind(LocalServerTransport.create("quotes"))
            .block();
    RSocket client = RSocketConnector.connectWith(LocalClientTransport.create("quotes")).block();
    Reader reader = new Reader();
    client.requestStream(ByteBufPayload.create("ACME")).subscribe(reader);
    reader.ended.await();
    Thread.sleep(500);
    try {
      reader.subscription.cancel();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the payload was already freed");
    }
    client.dispose();
    server.dispose();
  }
}
