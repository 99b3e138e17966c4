// Gathers the buffers of each upload into parts for a blob store. One upload is cancelled.
// libraries: reactor-spring
// misblamed: the list where it stays is named, and the fix closes its holder
// expect: Leak
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

public class CancelledPartUpload {
  static final class Part {
    final List<DataBuffer> buffers = new ArrayList<>();

    synchronized void add(DataBuffer buffer) {
      buffers.add(buffer);
    }

    synchronized int size() {
      return buffers.stream().mapToInt(DataBuffer::readableByteCount).sum();
    }

    synchronized void release() {
      buffers.forEach(DataBufferUtils::release);
      buffers.clear();
    }
  }

  static final class BlobStore {
    final AtomicInteger stored = new AtomicInteger();

    int put(Part part) {
      try {
        return stored.addAndGet(part.size());
      } finally {
        part.release();
      }
    }
  }

  static class Uploader {
    final BlobStore store = new BlobStore();

    Mono<Integer> upload(Flux<DataBuffer> body) { // suspect
      Part part = new Part();
      return body.doOnNext(part::add)
          .then(Mono.fromCallable(() -> store.put(part)))
          .doOnError(failure -> part.release());
    }
  }

  static final class UploaderV2 extends Uploader {
    @Override
    Mono<Integer> upload(Flux<DataBuffer> body) {
      Part part = new Part();
      return body.doOnNext(part::add)
          .then(Mono.fromCallable(() -> store.put(part)))
          .doOnError(failure -> part.release())
          .doOnCancel(part::release);
    }
  }

  record Connection(Sinks.Many<DataBuffer> inbound, NettyDataBufferFactory factory) {
    void receive(String text) {
      DataBuffer buffer = factory.wrap(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, text));
      if (inbound.tryEmitNext(buffer).isFailure()) {
        DataBufferUtils.release(buffer);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Uploader uploader = Boolean.getBoolean("fixed") ? new UploaderV2() : new Uploader();
    NettyDataBufferFactory factory = new NettyDataBufferFactory(ByteBufAllocator.DEFAULT);
    EventLoop loop = new DefaultEventLoop();
    for (int i = 0; i < 20; i++) {
      Connection connection =
          new Connection(Sinks.many().unicast().onBackpressureBuffer(), factory);
      CompletableFuture<Integer> result = uploader.upload(connection.inbound().asFlux()).toFuture();
      loop.submit(() -> connection.receive("first half")).sync();
      if (i == 13) {
        System.out.println("cancelled: " + result.cancel(true));
        continue;
      }
      loop.submit(() -> connection.receive("second half")).sync();
      loop.submit(() -> connection.inbound().tryEmitComplete()).sync();
      result.join();
    }
    loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).sync();
    System.out.println(uploader.store.stored + " bytes stored");
  }
}
