// A duplicator whose ring of pieces has wrapped around releases none of them at the end.
// source: line/armeria pull 3583
// release: com.linecorp.armeria:armeria:1.8.0
// mended: 1.9.2
// misblamed: the array where it stays is named, and the clean-up skips that part of it
// expect: Leak
//   suspect: DefaultStreamMessageDuplicator\$SignalQueue\.clear\(
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpResponseDuplicator;
import com.linecorp.armeria.common.HttpResponseWriter;
import com.linecorp.armeria.common.ResponseHeaders;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

public class ArmeriaLongDuplicatedStream {
  static void run(EventLoop loop) {
    HttpResponseWriter source = HttpResponse.streaming();
    HttpResponse copy;
    try (HttpResponseDuplicator duplicator = source.toDuplicator(loop, 0)) {
      copy = duplicator.duplicate();
    }
    CompletableFuture<AggregatedHttpResponse> whole = copy.aggregate(loop);
    source.write(ResponseHeaders.of(200));
    for (int row = 0; row < 70; row++) {
      source.write(HttpData.wrap(ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "row\n")));
      source.whenConsumed().join();
    }
    source.close();
    System.out.println(whole.join().content().length() + " bytes");
  }

  public static void main(String[] args) throws Exception {
    EventLoop loop = new DefaultEventLoop();
    run(loop);
    loop.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
