// When a retry rule throws, the response that it was asked about is left with its content queued.
// source: line/armeria pull 2892
// release: com.linecorp.armeria:armeria:0.99.8
// mended: 0.99.9
// misblamed: the queue where it stays is named, and the fix aborts that queue's stream
// expect: Leak
//   suspect: RetryingClient\.(lambda\$)?handleResponse
import com.linecorp.armeria.client.ClientFactory;
import com.linecorp.armeria.client.WebClient;
import com.linecorp.armeria.client.retry.RetryRule;
import com.linecorp.armeria.client.retry.RetryingClient;
import com.linecorp.armeria.common.CommonPools;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.server.Server;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

public class ArmeriaRetryRuleThrows {
  static void run() {
    Server server =
        Server.builder()
            .http(new InetSocketAddress("127.0.0.1", 0))
            .service("/", (ctx, request) -> HttpResponse.of("in stock"))
            .build();
    server.start().join();
    RetryRule rule =
        (ctx, cause) -> {
          throw new IllegalStateException("no retry budget is set");
        };
    try (ClientFactory factory = ClientFactory.builder().build()) {
      WebClient.builder("h1c://127.0.0.1:" + server.activeLocalPort())
          .factory(factory)
          .decorator(RetryingClient.newDecorator(rule))
          .build()
          .get("/")
          .aggregate()
          .join();
    } catch (CompletionException e) {
      System.out.println("failed: " + e.getCause());
    }
    server.stop().join();
  }

  public static void main(String[] args) throws Exception {
    run();
    CommonPools.workerGroup().shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
