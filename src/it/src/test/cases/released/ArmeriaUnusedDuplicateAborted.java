// A duplicate that is aborted before anyone subscribes is never counted as done, so the duplicator
// keeps its content.
// source: line/armeria pull 2892
// release: com.linecorp.armeria:armeria:0.99.8
// mended: 0.99.9
// misblamed: the last reader is named, and the fix is in a duplicate that never reads
// expect: Leak
//   suspect: DefaultStreamMessageDuplicator\$ChildStreamMessage\.abort0?\(
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpResponseDuplicator;
import com.linecorp.armeria.common.ResponseHeaders;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.DefaultEventLoop;
import java.util.concurrent.TimeUnit;

public class ArmeriaUnusedDuplicateAborted {
  // The way to wrap a pooled buffer was renamed between the two releases.
  static HttpData pooled(ByteBuf buffer) throws ReflectiveOperationException {
    Class<?> type;
    try {
      type = Class.forName("com.linecorp.armeria.common.unsafe.PooledHttpData");
    } catch (ClassNotFoundException e) {
      type = HttpData.class;
    }
    return (HttpData) type.getMethod("wrap", ByteBuf.class).invoke(null, buffer);
  }

  static void run() throws Exception {
    DefaultEventLoop loop = new DefaultEventLoop();
    ByteBuf body = PooledByteBufAllocator.DEFAULT.buffer().writeLong(7);
    HttpResponse response = HttpResponse.of(ResponseHeaders.of(200), pooled(body));
    try (HttpResponseDuplicator duplicator = response.toDuplicator(loop)) {
      HttpResponse forAudit = duplicator.duplicate();
      System.out.println(duplicator.duplicate().aggregate(loop).join().status());
      forAudit.abort();
    }
    loop.shutdownGracefully(100, 2000, TimeUnit.MILLISECONDS).sync();
    System.out.println("count: " + body.refCnt());
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
