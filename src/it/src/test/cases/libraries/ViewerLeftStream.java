// A relay pushes the frames of a camera to a viewer through a sink. The viewer cancels before the
// first frame, and the frame that the sink refuses is dropped.
// libraries: reactor-spring
// expect: Leak
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.ByteBufMono;
import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.resources.LoopResources;

public class ViewerLeftStream {
  record Frame(long number, DataBuffer picture) {
    void discard() {
      DataBufferUtils.release(picture);
    }
  }

  static class Feed {
    final Sinks.Many<Frame> sink = Sinks.many().unicast().onBackpressureBuffer();
    final AtomicInteger missed = new AtomicInteger();

    /** Takes over the frame. */
    void push(Frame frame) { // suspect
      if (sink.tryEmitNext(frame).isFailure()) {
        missed.incrementAndGet();
      }
    }

    Flux<Frame> frames() {
      return sink.asFlux();
    }
  }

  static final class DiscardingFeed extends Feed {
    @Override
    void push(Frame frame) {
      if (sink.tryEmitNext(frame).isFailure()) {
        missed.incrementAndGet();
        frame.discard();
      }
    }
  }

  record Viewer(Feed feed) {
    Mono<Integer> watch() {
      return feed.frames()
          .map(Viewer::show)
          .timeout(Duration.ofMillis(30), Mono.empty())
          .reduce(0, Integer::sum)
          .doOnDiscard(Frame.class, Frame::discard);
    }

    private static int show(Frame frame) {
      try {
        return frame.picture().readableByteCount();
      } finally {
        frame.discard();
      }
    }
  }

  record Ingest(Feed feed, Scheduler decoder, List<ByteBuf> received) {
    Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
      NettyDataBufferFactory factory = new NettyDataBufferFactory(response.alloc());
      return request
          .receive()
          .retain()
          .doOnNext(received::add)
          .index((number, bytes) -> new Frame(number, factory.wrap(bytes)))
          .publishOn(decoder)
          .doOnNext(feed::push)
          .doOnDiscard(Frame.class, Frame::discard)
          .then(response.status(204).send());
    }
  }

  static void upload(int port, LoopResources loops) {
    HttpClient.newConnection()
        .runOn(loops)
        .remoteAddress(() -> new InetSocketAddress("127.0.0.1", port))
        .post()
        .uri("/camera")
        .send(ByteBufMono.fromString(Mono.just("keyframe")))
        .response()
        .block(Duration.ofSeconds(30));
  }

  static void run(Feed feed) {
    LoopResources loops = LoopResources.create("relay", 1, true);
    Scheduler decoder = Schedulers.newSingle("decoder", true);
    List<ByteBuf> received = new CopyOnWriteArrayList<>();
    DisposableServer server =
        HttpServer.create()
            .runOn(loops)
            .host("127.0.0.1")
            .port(0)
            .handle(new Ingest(feed, decoder, received)::handle)
            .bindNow();
    System.out.println("watched " + new Viewer(feed).watch().block());
    upload(server.port(), loops);
    server.disposeNow();
    decoder.dispose();
    Schedulers.shutdownNow();
    loops.disposeLater(Duration.ofMillis(200), Duration.ofSeconds(2)).block();
    System.out.println("missed " + feed.missed);
    long live =
        received.stream()
            .filter(b -> b.refCnt() > 0)
            .map(System::identityHashCode)
            .distinct()
            .count();
    System.out.println("unreleased: " + live);
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? new DiscardingFeed() : new Feed());
  }
}
