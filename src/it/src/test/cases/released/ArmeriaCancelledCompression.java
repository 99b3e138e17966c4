// A cancel frees the compressor's buffer, which the completion that follows still hands on.
// source: line/armeria pull 6581
// release: com.linecorp.armeria:armeria:1.34.2
// mended: 1.35.0
// expect: OverRelease or UseAfterRelease
//   suspect: HttpEncodedResponse\.(beforeComplete|closeEncoder)\(
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpObject;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.RequestHeaders;
import com.linecorp.armeria.common.stream.SubscriptionOption;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.server.encoding.EncodingService;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;
import io.netty.util.concurrent.ImmediateEventExecutor;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;

public class ArmeriaCancelledCompression {
  /** Wants the first piece of the body only. */
  static final class Preview implements Subscriber<HttpObject> {
    private Subscription subscription;

    @Override
    public void onSubscribe(Subscription subscription) {
      this.subscription = subscription;
      subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(HttpObject object) {
      if (object instanceof HttpData data) {
        try {
          data.close();
        } catch (IllegalReferenceCountException e) {
          System.out.println("the data was already freed");
        }
        subscription.cancel();
      }
    }

    @Override
    public void onError(Throwable error) {}

    @Override
    public void onComplete() {}
  }

  public static void main(String[] args) throws Exception {
    HttpService report = (ctx, request) -> HttpResponse.of("row\n".repeat(500));
    HttpRequest request =
        HttpRequest.of(RequestHeaders.of(HttpMethod.GET, "/report", "accept-encoding", "deflate"));
    ServiceRequestContext context =
        ServiceRequestContext.builder(request).alloc(PooledByteBufAllocator.DEFAULT).build();
    report
        .decorate(EncodingService.newDecorator())
        .serve(context, request)
        .subscribe(
            new Preview(), ImmediateEventExecutor.INSTANCE, SubscriptionOption.WITH_POOLED_OBJECTS);
  }
}
