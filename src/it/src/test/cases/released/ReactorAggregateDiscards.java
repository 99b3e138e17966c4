// The discard hook of aggregate releases a buffer that a hook further up has already released.
// source: reactor/reactor-netty commit 6be603249
// release: io.projectreactor.netty:reactor-netty:0.9.2.RELEASE
// mended: 0.9.4.RELEASE
// expect: OverRelease
//   suspect: ByteBufFlux\.(lambda\$)?(aggregate|null)
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import reactor.core.publisher.Flux;
import reactor.netty.ByteBufFlux;

public class ReactorAggregateDiscards {
  public static void main(String[] args) {
    Flux<ByteBuf> lines =
        Flux.just("# a comment", "# another")
            .map(text -> PooledByteBufAllocator.DEFAULT.buffer().writeBytes(text.getBytes()))
            .filter(line -> line.getByte(0) != '#')
            .doOnDiscard(ByteBuf.class, ByteBuf::release);
    System.out.println(
        ByteBufFlux.fromInbound(lines).aggregate().asString().defaultIfEmpty("no text").block());
  }
}
