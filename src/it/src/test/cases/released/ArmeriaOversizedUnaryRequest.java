// An HTTP/1 request that outgrows its limit while being aggregated keeps the pieces it had so far.
// source: line/armeria pull 5227
// release: com.linecorp.armeria:armeria:1.25.2
// mended: 1.26.4
// misblamed: the list where it stays is named, and the fix aborts that list's stream
// expect: Leak
//   suspect: Http1RequestDecoder\.channelRead\(|AggregatingDecodedHttpRequest\.
import com.linecorp.armeria.common.CommonPools;
import com.linecorp.armeria.common.ExchangeType;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.RoutingContext;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServiceRequestContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.TimeUnit;

public class ArmeriaOversizedUnaryRequest {
  static final class Echo implements HttpService {
    @Override
    public HttpResponse serve(ServiceRequestContext ctx, HttpRequest request) {
      return HttpResponse.of(request.aggregate().thenApply(r -> HttpResponse.of(r.contentUtf8())));
    }

    @Override
    public ExchangeType exchangeType(RoutingContext routing) {
      return ExchangeType.UNARY;
    }
  }

  static void run() throws IOException {
    Server server =
        Server.builder()
            .http(new InetSocketAddress("127.0.0.1", 0))
            .maxRequestLength(8)
            .service("/echo", new Echo())
            .build();
    server.start().join();
    try (Socket socket = new Socket("127.0.0.1", server.activeLocalPort())) {
      String head = "POST /echo HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n";
      socket.getOutputStream().write((head + "5\r\nfirst\r\n6\r\nsecond\r\n0\r\n\r\n").getBytes());
      System.out.println(new String(socket.getInputStream().readNBytes(12)));
    }
    server.stop().join();
  }

  public static void main(String[] args) throws Exception {
    run();
    CommonPools.workerGroup().shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
