// Lookups of one key share a single fetch, and each waiter releases the value that it receives.
// When the fetch fails, all the waiters are given the last good value, with one count among them.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.MessageToByteEncoder;
import io.netty.util.IllegalReferenceCountException;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

public class CoalescedLookupServesStale {
  record Value(ByteBuf bytes, boolean stale) {}

  static class Lookups {
    final Map<String, List<CompletableFuture<Value>>> inFlight = new HashMap<>();
    final Map<String, ByteBuf> lastGood = new HashMap<>();

    CompletableFuture<Value> get(String key) {
      CompletableFuture<Value> waiter = new CompletableFuture<>();
      inFlight.computeIfAbsent(key, k -> new ArrayList<>()).add(waiter);
      return waiter;
    }

    void fetched(String key, ByteBuf bytes) {
      ReferenceCountUtil.release(lastGood.put(key, bytes));
      for (CompletableFuture<Value> waiter : inFlight.remove(key)) {
        waiter.complete(new Value(bytes.retain(), false));
      }
    }

    void fetchFailed(String key) { // suspect
      Value fallback = new Value(lastGood.get(key).retain(), true);
      for (CompletableFuture<Value> waiter : inFlight.remove(key)) {
        waiter.complete(fallback);
      }
    }

    void close() {
      lastGood.values().forEach(ByteBuf::release);
      lastGood.clear();
    }
  }

  static final class PerWaiterLookups extends Lookups {
    @Override
    void fetchFailed(String key) {
      for (CompletableFuture<Value> waiter : inFlight.remove(key)) {
        waiter.complete(new Value(lastGood.get(key).retain(), true));
      }
    }
  }

  static final class ValueEncoder extends MessageToByteEncoder<Value> {
    @Override
    protected void encode(ChannelHandlerContext ctx, Value value, ByteBuf out) {
      ByteBuf bytes = value.bytes();
      try {
        out.writeBoolean(value.stale()).writeBytes(bytes, 0, bytes.writerIndex());
      } finally {
        bytes.release();
      }
    }
  }

  static final class Frontend extends SimpleChannelInboundHandler<String> {
    private final Lookups lookups;

    Frontend(Lookups lookups) {
      this.lookups = lookups;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, String key) {
      lookups.get(key).thenAccept(ctx::writeAndFlush);
    }
  }

  public static void main(String[] args) {
    Lookups lookups = Boolean.getBoolean("fixed") ? new PerWaiterLookups() : new Lookups();
    EmbeddedChannel first = new EmbeddedChannel(new ValueEncoder(), new Frontend(lookups));
    EmbeddedChannel second = new EmbeddedChannel(new ValueEncoder(), new Frontend(lookups));
    for (int round = 0; round < 16; round++) {
      first.writeInbound("rates");
      second.writeInbound("rates");
      if (round == 15) {
        lookups.fetchFailed("rates");
      } else {
        lookups.fetched("rates", ByteBufUtil.writeAscii(first.alloc(), "1.0" + round));
      }
    }
    try {
      lookups.close();
    } catch (IllegalReferenceCountException e) {
      System.out.println("caught " + e);
    }
    first.finishAndReleaseAll();
    second.finishAndReleaseAll();
  }
}
