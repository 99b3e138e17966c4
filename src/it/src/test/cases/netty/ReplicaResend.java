// Log entries are shipped to a replica and kept until the write succeeds. A failed write queues
// the entry again and takes a second reference for it.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class ReplicaResend {
  record Entry(long offset, ByteBuf payload, CompletableFuture<Long> shipped) {}

  static class Shipper {
    final Queue<Entry> backlog = new ArrayDeque<>();
    Channel replica;

    CompletableFuture<Long> submit(long offset, ByteBuf payload) {
      Entry entry = new Entry(offset, payload, new CompletableFuture<>());
      backlog.add(entry);
      return entry.shipped();
    }

    void pump() {
      for (Entry next = backlog.poll(); next != null; next = backlog.poll()) {
        ship(next);
      }
    }

    private void ship(Entry entry) {
      replica
          .writeAndFlush(entry.payload().retain().duplicate())
          .addListener(
              write -> {
                if (write.isSuccess()) {
                  finish(entry);
                } else {
                  requeue(entry);
                }
              });
    }

    private void finish(Entry entry) {
      entry.payload().release();
      entry.shipped().complete(entry.offset());
    }

    void requeue(Entry entry) { // suspect
      backlog.add(new Entry(entry.offset(), entry.payload().retain(), entry.shipped()));
    }
  }

  static final class PlainShipper extends Shipper {
    @Override
    void requeue(Entry entry) {
      backlog.add(entry);
    }
  }

  static final class FlakyLink extends ChannelOutboundHandlerAdapter {
    private int writes;

    @Override
    public void write(ChannelHandlerContext ctx, Object msg, ChannelPromise promise) {
      ReferenceCountUtil.release(msg);
      if (++writes % 17 == 0) {
        promise.setFailure(new IOException("replica is busy"));
      } else {
        promise.setSuccess();
      }
    }
  }

  static final class Journal {
    private final List<ByteBuf> written = new ArrayList<>();

    ByteBuf encode(long offset) {
      ByteBuf payload = ByteBufAllocator.DEFAULT.directBuffer(32).writeLong(offset).writeInt(7);
      written.add(payload);
      return payload;
    }
  }

  static void run(Shipper shipper) throws Exception {
    ExecutorService io = Executors.newSingleThreadExecutor();
    Journal journal = new Journal();
    io.submit(() -> shipper.replica = new EmbeddedChannel(new FlakyLink())).get();
    for (long i = 0; i < 50; i++) {
      long offset = i;
      ByteBuf payload = journal.encode(offset);
      CompletableFuture<Long> shipped =
          CompletableFuture.supplyAsync(() -> shipper.submit(offset, payload), io).get();
      io.execute(shipper::pump);
      shipped.get();
    }
    io.submit(() -> shipper.replica.close()).get();
    io.shutdown();
    io.awaitTermination(5, TimeUnit.SECONDS);
    List<ByteBuf> payloads = journal.written;
    long live =
        payloads.stream()
            .filter(b -> b.refCnt() > 0)
            .map(System::identityHashCode)
            .distinct()
            .count();
    System.out.println("unreleased: " + live);
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? new PlainShipper() : new Shipper());
  }
}
