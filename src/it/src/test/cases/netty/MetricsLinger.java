// Batches metric lines per connection, and sends a batch when it is full or has lingered.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import io.netty.util.IllegalReferenceCountException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

public class MetricsLinger {
  record Batch(String source, ByteBuf lines) {}

  static final class Uplink {
    final Queue<Batch> outbox = new ArrayDeque<>();
    int sent;

    void drain() {
      for (Batch batch; (batch = outbox.poll()) != null; ) {
        try {
          sent += batch.lines().readableBytes();
          batch.lines().release();
        } catch (IllegalReferenceCountException e) {
          System.out.println("lost a batch of " + batch.source() + ": " + e);
        }
      }
    }
  }

  static class Batcher {
    final String source;
    final Uplink uplink;
    ByteBuf current;

    Batcher(String source, Uplink uplink) {
      this.source = source;
      this.uplink = uplink;
    }

    void add(String line) {
      if (current == null) {
        current = ByteBufAllocator.DEFAULT.directBuffer(128);
      }
      ByteBufUtil.writeAscii(current, line);
      if (current.readableBytes() >= 24) {
        uplink.outbox.add(new Batch(source, current));
        current = null;
      }
    }

    void lingerExpired() { // suspect
      if (current != null) {
        uplink.outbox.add(new Batch(source, current));
      }
    }

    void close() {
      if (current != null && current.refCnt() > 0) {
        current.release();
      }
      current = null;
    }
  }

  static final class BatcherV2 extends Batcher {
    BatcherV2(String source, Uplink uplink) {
      super(source, uplink);
    }

    @Override
    void lingerExpired() {
      if (current != null) {
        uplink.outbox.add(new Batch(source, current));
        current = null;
      }
    }
  }

  static void fill(Batcher batcher) {
    for (int i = 0; i < 3; i++) {
      batcher.add("cpu=0.5\n");
    }
  }

  public static void main(String[] args) throws Exception {
    Function<Uplink, Batcher> connect =
        Boolean.getBoolean("fixed")
            ? link -> new BatcherV2("host", link)
            : link -> new Batcher("host", link);
    EventLoop loop = new DefaultEventLoop();
    Uplink uplink = new Uplink();
    Batcher busy = connect.apply(uplink);
    Batcher quiet = connect.apply(uplink);
    for (int round = 0; round < 20; round++) {
      loop.submit(() -> fill(busy)).sync();
      loop.submit(uplink::drain).sync();
    }
    loop.submit(() -> quiet.add("mem=12\n")).sync();
    loop.schedule(quiet::lingerExpired, 5, TimeUnit.MILLISECONDS).sync();
    loop.submit(uplink::drain).sync();
    loop.submit(() -> fill(busy)).sync();
    loop.submit(quiet::close).sync();
    loop.submit(uplink::drain).sync();
    loop.submit(busy::close).sync();
    loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).sync();
    System.out.println(uplink.sent + " bytes sent");
  }
}
