// A stream made from a publisher hands pooled data to a subscriber that did not ask for it, and so
// has no duty to close it.
// source: line/armeria pull 3617
// release: com.linecorp.armeria:armeria:1.8.0
// mended: 1.9.2
// libraries: io.projectreactor:reactor-core:3.4.6
// expect: Leak
//   suspect: PublisherBasedStreamMessage\$AbortableSubscriber\.(lambda\$)?onNext
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.stream.StreamMessage;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.concurrent.ImmediateEventExecutor;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;

public class ArmeriaPublisherOfPooledData {
  static final class Printer extends BaseSubscriber<HttpData> {
    @Override
    protected void hookOnNext(HttpData data) {
      System.out.println(data.toStringUtf8() + ", pooled: " + data.isPooled());
    }
  }

  static HttpData encode(String line) {
    return HttpData.wrap(PooledByteBufAllocator.DEFAULT.buffer().writeBytes(line.getBytes()));
  }

  public static void main(String[] args) {
    Flux<HttpData> lines = Flux.just("first", "second").map(ArmeriaPublisherOfPooledData::encode);
    StreamMessage.of(lines).subscribe(new Printer(), ImmediateEventExecutor.INSTANCE);
  }
}
