// A TCP feed is relayed to a viewer through a sink, with a count for each frame. A viewer that has
// cancelled makes the emit fail, and the relay only notes that the viewer has gone.
// libraries: reactor-spring
// expect: Leak
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.DisposableServer;
import reactor.netty.NettyInbound;
import reactor.netty.NettyOutbound;
import reactor.netty.tcp.TcpResources;
import reactor.netty.tcp.TcpServer;

public class SpringEmitToCancelledViewer {
  record Frame(long number, DataBuffer picture) {
    void free() {
      DataBufferUtils.release(picture);
    }
  }

  static final class Viewer {
    final Sinks.Many<Frame> sink = Sinks.many().unicast().onBackpressureBuffer();
    final AtomicLong shown = new AtomicLong();

    Disposable watch() {
      return sink.asFlux().doOnDiscard(Frame.class, Frame::free).subscribe(this::show);
    }

    void show(Frame frame) {
      shown.addAndGet(frame.picture().readableByteCount());
      frame.free();
    }
  }

  static class Relay {
    final Map<String, Viewer> viewers = new ConcurrentHashMap<>();
    final AtomicLong numbers = new AtomicLong();

    void onPicture(DataBuffer picture) {
      long number = numbers.incrementAndGet();
      for (String name : viewers.keySet()) {
        deliver(name, new Frame(number, DataBufferUtils.retain(picture)));
      }
    }

    void deliver(String name, Frame frame) { // suspect
      Sinks.EmitResult result = viewers.get(name).sink.tryEmitNext(frame);
      if (result.isFailure()) {
        System.out.println(name + " has gone: " + result);
        viewers.remove(name);
      }
    }
  }

  static final class FreeingRelay extends Relay {
    @Override
    void deliver(String name, Frame frame) {
      Sinks.EmitResult result = viewers.get(name).sink.tryEmitNext(frame);
      if (result.isFailure()) {
        System.out.println(name + " has gone: " + result);
        viewers.remove(name);
        frame.free();
      }
    }
  }

  record Camera(Relay relay, CompletableFuture<ByteBuf> seen) {
    Mono<Void> handle(NettyInbound in, NettyOutbound out) {
      NettyDataBufferFactory factory = new NettyDataBufferFactory(out.alloc());
      return in.receive()
          .doOnNext(bytes -> relay.onPicture(factory.wrap(bytes)))
          .doOnNext(seen::complete)
          .then();
    }
  }

  static void run(Relay relay) throws IOException {
    Viewer viewer = new Viewer();
    relay.viewers.put("lobby", viewer);
    Disposable watching = viewer.watch();
    Camera camera = new Camera(relay, new CompletableFuture<>());
    DisposableServer server = TcpServer.create().host("127.0.0.1").handle(camera::handle).bindNow();
    watching.dispose();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket.getOutputStream().write(7);
      camera.seen().join();
    }
    server.disposeNow();
    TcpResources.disposeLoopsAndConnectionsLater(Duration.ZERO, Duration.ofSeconds(30)).block();
    System.out.println("refCnt " + camera.seen().join().refCnt());
  }

  public static void main(String[] args) throws IOException {
    run(Boolean.getBoolean("fixed") ? new FreeingRelay() : new Relay());
  }
}
