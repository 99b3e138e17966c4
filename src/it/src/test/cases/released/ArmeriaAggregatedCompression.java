// The last piece of a compressed response is given to a subscriber that only collects the others.
// source: line/armeria pull 5858
// release: com.linecorp.armeria:armeria:1.29.4
// mended: 1.30.0
// expect: Leak
//   suspect: FilteredStreamMessage(\$Collecting\w+\.onNext|\.(lambda\$)?collect)
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.RequestHeaders;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.server.encoding.EncodingService;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import java.util.concurrent.TimeUnit;

public class ArmeriaAggregatedCompression {
  public static void main(String[] args) throws Exception {
    HttpService report = (ctx, request) -> HttpResponse.of("row\n".repeat(500));
    HttpRequest request =
        HttpRequest.of(RequestHeaders.of(HttpMethod.GET, "/report", "accept-encoding", "gzip"));
    EventLoop loop = new DefaultEventLoop();
    ServiceRequestContext context =
        ServiceRequestContext.builder(request)
            .eventLoop(loop)
            .alloc(PooledByteBufAllocator.DEFAULT)
            .build();
    AggregatedHttpResponse response =
        report
            .decorate(EncodingService.newDecorator())
            .serve(context, request)
            .aggregate(loop)
            .join();
    System.out.println(response.content().length() + " bytes");
    loop.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
