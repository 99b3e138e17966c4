// The first buffer of a streamed response is held until the commit, and lost if the exchange is
// cancelled.
// source: spring-projects/spring-framework issue 22720
// release: org.springframework:spring-web:5.1.6.RELEASE
// mended: 5.1.7.RELEASE
// libraries: io.projectreactor:reactor-core:3.2.9.RELEASE io.netty:netty-buffer:4.1.54.Final
// expect: Leak
//   suspect: ChannelSendOperator\$WriteBarrier\.(cancel|emitCachedSignals|releaseCachedItem)\(
import io.netty.buffer.PooledByteBufAllocator;
import org.reactivestreams.Subscription;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.server.reactive.ChannelSendOperator;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

public class SpringHeldFirstBuffer {
  static final class SlowClient extends BaseSubscriber<DataBuffer> {
    @Override
    protected void hookOnSubscribe(Subscription subscription) {}

    @Override
    protected void hookOnNext(DataBuffer buffer) {
      DataBufferUtils.release(buffer);
    }
  }

  static void respond(boolean clientLeaves) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    Flux<DataBuffer> body =
        Flux.range(0, 3).hide().map(i -> factory.allocateBuffer(64).write(new byte[64]));
    SlowClient client = new SlowClient();
    new ChannelSendOperator<>(
            body,
            ready -> {
              ready.subscribe(client);
              return Mono.never();
            })
        .subscribe();
    if (clientLeaves) {
      client.cancel();
    } else {
      client.requestUnbounded();
    }
  }

  public static void main(String[] args) {
    respond(false);
    respond(true);
  }
}
