// A decoder cuts a frame into a retained key and a retained value, and a later stage decompresses
// the value. For a codec that it does not know, that stage gives up the value but not the key.
// libraries: netty
// expect: Leak
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.MessageToMessageDecoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class EnvelopeWithUnknownCodec {
  record Packed(ByteBuf key, int codec, ByteBuf value) {}

  record Entry(ByteBuf key, ByteBuf value) {
    void free() {
      key.release();
      value.release();
    }
  }

  static final class Splitter extends MessageToMessageDecoder<ByteBuf> {
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf frame, List<Object> out) {
      ByteBuf key = frame.readRetainedSlice(frame.readUnsignedByte());
      int codec = frame.readUnsignedByte();
      out.add(new Packed(key, codec, frame.readRetainedSlice(frame.readableBytes())));
    }
  }

  static final class Codecs {
    /** Consumes the value, also when it throws. */
    static ByteBuf expand(int codec, ByteBuf value) throws IOException {
      if (codec == 0) {
        return value;
      }
      try {
        if (codec != 1) {
          throw new IOException("unknown codec " + codec);
        }
        ByteBuf plain = value.alloc().buffer();
        while (value.readableBytes() >= 2) {
          int run = value.readUnsignedByte();
          for (byte b = value.readByte(); run > 0; run--) {
            plain.writeByte(b);
          }
        }
        return plain;
      } finally {
        value.release();
      }
    }
  }

  static class Unpacker {
    Entry unpack(Packed packed) { // suspect
      try {
        return new Entry(packed.key(), Codecs.expand(packed.codec(), packed.value()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static final class CarefulUnpacker extends Unpacker {
    @Override
    Entry unpack(Packed packed) {
      try {
        return new Entry(packed.key(), Codecs.expand(packed.codec(), packed.value()));
      } catch (IOException e) {
        packed.key().release();
        throw new UncheckedIOException(e);
      }
    }
  }

  static final class Ingest extends SimpleChannelInboundHandler<Packed> {
    final ExecutorService workers = Executors.newFixedThreadPool(2);
    final Map<String, Integer> sizes = new ConcurrentHashMap<>();
    final Unpacker unpacker;
    CompletableFuture<Void> latest;

    Ingest(Unpacker unpacker) {
      this.unpacker = unpacker;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, Packed packed) {
      latest =
          CompletableFuture.supplyAsync(() -> unpacker.unpack(packed), workers)
              .thenAcceptAsync(this::index, workers);
    }

    void index(Entry entry) {
      sizes.put(entry.key().toString(US_ASCII), entry.value().readableBytes());
      entry.free();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Ingest ingest =
        new Ingest(Boolean.getBoolean("fixed") ? new CarefulUnpacker() : new Unpacker());
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new LengthFieldBasedFrameDecoder(255, 0, 1, 0, 1), new Splitter(), ingest);
    for (int i = 0; i < 40; i++) {
      ByteBuf wire = channel.alloc().buffer().writeByte(8).writeByte(4).writeInt(0x6b303030 + i);
      channel.writeInbound(wire.writeByte(i == 27 ? 9 : i % 2).writeByte(5).writeByte('x'));
      try {
        ingest.latest.join();
      } catch (CompletionException e) {
        System.out.println(e.getCause().getMessage() + ", refCnt " + wire.refCnt());
      }
    }
    channel.finishAndReleaseAll();
    ingest.workers.shutdown();
    ingest.workers.awaitTermination(1, TimeUnit.MINUTES);
  }
}
