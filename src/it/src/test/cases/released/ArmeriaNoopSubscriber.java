// The subscriber that ignores a stream does not release its pooled pieces.
// source: line/armeria pull 4185
// release: com.linecorp.armeria:armeria:1.15.0
// mended: 1.16.0
// expect: Leak
//   suspect: NoopSubscriber\.onNext
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.stream.NoopSubscriber;
import com.linecorp.armeria.common.stream.StreamMessage;
import com.linecorp.armeria.common.stream.SubscriptionOption;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import java.util.concurrent.TimeUnit;

public class ArmeriaNoopSubscriber {
  public static void main(String[] args) throws Exception {
    EventLoop loop = new DefaultEventLoop();
    StreamMessage<HttpData> body =
        StreamMessage.of(
            HttpData.wrap(ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "unwanted")));
    body.subscribe(NoopSubscriber.get(), loop, SubscriptionOption.WITH_POOLED_OBJECTS);
    body.whenComplete().join();
    loop.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
