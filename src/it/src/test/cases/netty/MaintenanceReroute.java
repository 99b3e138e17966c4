// An HTTP router sends requests to a standby while the primary is down. The rewritten request
// takes a new reference to the body, although the original is never released.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class MaintenanceReroute {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Exchange(FullHttpRequest request, CompletableFuture<HttpResponseStatus> status) {}

  static final class Origin {
    private final Executor worker;
    private volatile boolean up = true;

    Origin(Executor worker) {
      this.worker = worker;
    }

    /** Takes over the request, unless it returns false. */
    boolean tryServe(Exchange exchange) {
      if (!up) {
        return false;
      }
      serve(exchange);
      return true;
    }

    void serve(Exchange exchange) {
      worker.execute(() -> handle(exchange));
    }

    private void handle(Exchange exchange) {
      boolean valid = exchange.request().content().readLong() >= 0;
      exchange.request().release();
      exchange.status().complete(valid ? HttpResponseStatus.OK : HttpResponseStatus.BAD_REQUEST);
    }
  }

  record Failover(Origin primary, Origin standby) {
    void route(Exchange exchange) {
      if (!primary.tryServe(exchange)) {
        standby.serve(forStandby(exchange));
      }
    }

    private Exchange forStandby(Exchange exchange) { // suspect
      FullHttpRequest original = exchange.request();
      FullHttpRequest rewritten =
          original.replace(FIXED ? original.content() : original.content().retain());
      rewritten.setUri("/standby" + original.uri());
      rewritten.headers().set("x-failover", "1");
      return new Exchange(rewritten, exchange.status());
    }
  }

  static final class Front extends SimpleChannelInboundHandler<FullHttpRequest> {
    private final Failover failover;
    private final Queue<CompletableFuture<HttpResponseStatus>> answers = new ArrayDeque<>();

    Front(Failover failover) {
      this.failover = failover;
    }

    @Override
    public void channelRead0(ChannelHandlerContext ctx, FullHttpRequest request) {
      Exchange exchange = new Exchange(request.retain(), new CompletableFuture<>());
      answers.add(exchange.status());
      failover.route(exchange);
    }
  }

  static void run() throws Exception {
    ExecutorService workers = Executors.newFixedThreadPool(2);
    Origin primary = new Origin(workers);
    Front front = new Front(new Failover(primary, new Origin(workers)));
    EmbeddedChannel channel = new EmbeddedChannel(front);
    List<ByteBuf> bodies = new ArrayList<>();
    for (int i = 0; i < 48; i++) {
      primary.up = i < 30 || i > 32;
      ByteBuf body = channel.alloc().directBuffer(16).writeLong(i);
      bodies.add(body);
      channel.writeInbound(
          new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.PUT, "/stock", body));
    }
    front.answers.forEach(CompletableFuture::join);
    channel.finishAndReleaseAll();
    workers.shutdown();
    workers.awaitTermination(5, TimeUnit.SECONDS);
    long live =
        bodies.stream()
            .filter(b -> b.refCnt() > 0)
            .map(System::identityHashCode)
            .distinct()
            .count();
    System.out.println("unreleased: " + live);
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
