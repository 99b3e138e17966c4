// The piece that takes a duplicated stream over its limit is dropped.
// source: line/armeria pull 3524
// release: com.linecorp.armeria:armeria:1.7.2
// mended: 1.8.0
// expect: Leak
//   suspect: DefaultStreamMessageDuplicator\$StreamMessageProcessor\.doPushSignal
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpRequestDuplicator;
import com.linecorp.armeria.common.RequestHeaders;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

public class ArmeriaDuplicatorTooLarge {
  public static void main(String[] args) throws Exception {
    EventLoop loop = new DefaultEventLoop();
    HttpRequest request =
        HttpRequest.of(
            RequestHeaders.of(HttpMethod.POST, "/"),
            HttpData.wrap(
                ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "more than eight")));
    try (HttpRequestDuplicator duplicator = request.toDuplicator(loop, 8)) {
      duplicator.duplicate().aggregate(loop).join();
    } catch (CompletionException e) {
      System.out.println("rejected: " + e.getCause());
    }
    loop.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
