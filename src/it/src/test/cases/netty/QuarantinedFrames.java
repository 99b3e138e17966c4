// Decodes checksummed records, and passes damaged ones on to a quarantine.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.util.IllegalReferenceCountException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class QuarantinedFrames {
  record Valid(ByteBuf body) {}

  record Damaged(String reason, ByteBuf raw) {}

  static class RecordDecoder extends ByteToMessageDecoder {
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
      if (in.readableBytes() < 9) {
        return;
      }
      int checksum = in.readByte();
      if (checksum == in.getByte(in.readerIndex())) {
        out.add(new Valid(in.readRetainedSlice(8)));
      } else {
        out.add(damaged(in));
      }
    }

    Damaged damaged(ByteBuf in) { // suspect
      return new Damaged("bad checksum", in.readSlice(8));
    }
  }

  static final class RecordDecoderV2 extends RecordDecoder {
    @Override
    Damaged damaged(ByteBuf in) {
      return new Damaged("bad checksum", in.readRetainedSlice(8));
    }
  }

  static final class Quarantine {
    final Queue<Damaged> entries = new ConcurrentLinkedQueue<>();

    void archive() {
      for (Damaged entry; (entry = entries.poll()) != null; ) {
        try {
          System.out.println(entry.reason() + ", " + entry.raw().readableBytes() + " bytes");
          entry.raw().release();
        } catch (IllegalReferenceCountException e) {
          System.out.println("could not archive: " + e);
        }
      }
    }
  }

  static final class Router extends ChannelInboundHandlerAdapter {
    final Quarantine quarantine;
    long sum;

    Router(Quarantine quarantine) {
      this.quarantine = quarantine;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      if (msg instanceof Valid valid) {
        sum += valid.body().readLong();
        valid.body().release();
      } else {
        quarantine.entries.add((Damaged) msg);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Quarantine quarantine = new Quarantine();
    ExecutorService archiver = Executors.newSingleThreadExecutor();
    EmbeddedChannel channel =
        new EmbeddedChannel(
            Boolean.getBoolean("fixed") ? new RecordDecoderV2() : new RecordDecoder(),
            new Router(quarantine));
    for (int i = 0; i < 50; i++) {
      channel.writeInbound(
          ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, (i == 31 ? "x" : "r") + "record00"));
      archiver.submit(quarantine::archive).get();
    }
    channel.finishAndReleaseAll();
    archiver.shutdown();
    archiver.awaitTermination(5, TimeUnit.SECONDS);
  }
}
