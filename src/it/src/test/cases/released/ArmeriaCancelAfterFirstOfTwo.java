// A subscriber that cancels while it holds the first of two elements has it released a second time.
// source: line/armeria pull 1695
// release: com.linecorp.armeria:armeria:0.83.0
// mended: 0.84.0
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// expect: OverRelease
//   suspect: TwoElementFixedStreamMessage\.doNotify\(
import com.linecorp.armeria.common.stream.StreamMessage;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;

public class ArmeriaCancelAfterFirstOfTwo {
  static final class FirstOnly implements Subscriber<ByteBuf> {
    private Subscription subscription;

    @Override
    public void onSubscribe(Subscription subscription) {
      this.subscription = subscription;
      subscription.request(1);
    }

    @Override
    public void onNext(ByteBuf piece) {
      System.out.println("first: " + piece.toString(StandardCharsets.US_ASCII));
      piece.release();
      subscription.cancel();
    }

    @Override
    public void onError(Throwable cause) {}

    @Override
    public void onComplete() {}
  }

  public static void main(String[] args) throws Exception {
    EventLoop loop = new DefaultEventLoop();
    StreamMessage<ByteBuf> pieces =
        StreamMessage.of(
            ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "wanted"),
            ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "unwanted"));
    pieces.subscribe(new FirstOnly(), loop, true);
    System.out.println(pieces.completionFuture().handle((unused, cause) -> cause).join());
    loop.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
