// The server answers HEAD with the headers of a streamed response and abandons its pieces.
// source: line/armeria pull 4771
// release: com.linecorp.armeria:armeria:1.22.1
// mended: 1.23.1
// misblamed: the object waits in a stream that the faulty class never reads
// expect: Leak
//   suspect: HttpResponseSubscriber\.onNext\(
import com.linecorp.armeria.client.ClientFactory;
import com.linecorp.armeria.client.WebClient;
import com.linecorp.armeria.common.CommonPools;
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.ResponseHeaders;
import com.linecorp.armeria.server.Server;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class ArmeriaHeadOfStreamedBody {
  static HttpData piece(String text, List<ByteBuf> made) {
    ByteBuf buffer = ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, text);
    made.add(buffer);
    return HttpData.wrap(buffer);
  }

  static void run() {
    List<ByteBuf> made = new ArrayList<>();
    Server server =
        Server.builder()
            .http(new InetSocketAddress("127.0.0.1", 0))
            .service(
                "/report",
                (ctx, request) ->
                    HttpResponse.of(
                        ResponseHeaders.of(200),
                        piece("one", made),
                        piece("two", made),
                        piece("three", made)))
            .build();
    server.start().join();
    try (ClientFactory factory = ClientFactory.builder().workerGroup(1).build()) {
      WebClient client =
          WebClient.builder("h2c://127.0.0.1:" + server.activeLocalPort()).factory(factory).build();
      System.out.println(client.head("/report").aggregate().join().status());
    }
    server.stop().join();
    System.out.println("counts: " + made.stream().map(ByteBuf::refCnt).toList());
    made.clear();
  }

  public static void main(String[] args) throws Exception {
    run();
    CommonPools.workerGroup().shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
