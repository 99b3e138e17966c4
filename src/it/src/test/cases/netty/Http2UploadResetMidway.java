// An HTTP/2 server collects the DATA frames of each upload and stores them on a worker thread.
// A reset stream gives its quota back and is forgotten.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2ResetFrame;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;

public class Http2UploadResetMidway {
  static final class Upload {
    final List<Http2DataFrame> frames = new ArrayList<>();
    int bytes;

    void append(Http2DataFrame frame) {
      frames.add(frame);
      bytes += frame.content().readableBytes();
    }

    void discard() {
      frames.forEach(Http2DataFrame::release);
      frames.clear();
    }
  }

  static final class Storage {
    final ExecutorService worker = Executors.newSingleThreadExecutor();
    final CRC32 sum = new CRC32();

    void store(Upload upload) {
      worker.execute(
          () -> {
            try {
              upload.frames.forEach(frame -> sum.update(frame.content().nioBuffer()));
            } finally {
              upload.discard();
            }
          });
    }
  }

  static class Uploads extends ChannelInboundHandlerAdapter {
    final Map<Integer, Upload> open = new HashMap<>();
    final Storage storage;
    int quota = 1 << 20;

    Uploads(Storage storage) {
      this.storage = storage;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      if (msg instanceof Http2HeadersFrame headers) {
        open.put(headers.stream().id(), new Upload());
      } else if (msg instanceof Http2DataFrame data) {
        onData(data);
      } else if (msg instanceof Http2ResetFrame reset) {
        onReset(reset.stream().id());
      } else {
        ReferenceCountUtil.release(msg);
      }
    }

    void onData(Http2DataFrame data) {
      Upload upload = open.get(data.stream().id());
      quota -= data.content().readableBytes();
      upload.append(data);
      if (data.isEndStream()) {
        open.remove(data.stream().id());
        quota += upload.bytes;
        storage.store(upload);
      }
    }

    void onReset(int stream) { // suspect
      Upload upload = open.remove(stream);
      if (upload != null) {
        quota += upload.bytes;
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      open.values().forEach(Upload::discard);
      open.clear();
      ctx.fireChannelInactive();
    }
  }

  static final class DiscardingUploads extends Uploads {
    DiscardingUploads(Storage storage) {
      super(storage);
    }

    @Override
    void onReset(int stream) {
      Upload upload = open.remove(stream);
      if (upload != null) {
        quota += upload.bytes;
        upload.discard();
      }
    }
  }

  static ByteBuf frame(int type, int flags, int stream, byte... payload) {
    ByteBuf wire = ByteBufAllocator.DEFAULT.buffer().writeMedium(payload.length);
    return wire.writeByte(type).writeByte(flags).writeInt(stream).writeBytes(payload);
  }

  public static void main(String[] args) throws Exception {
    Storage storage = new Storage();
    Uploads uploads =
        Boolean.getBoolean("fixed") ? new DiscardingUploads(storage) : new Uploads(storage);
    EmbeddedChannel channel =
        new EmbeddedChannel(Http2FrameCodecBuilder.forServer().build(), uploads);
    channel.writeInbound(Http2CodecUtil.connectionPrefaceBuf(), frame(4, 0, 0));
    for (int stream = 1; stream < 40; stream += 2) {
      channel.writeInbound(frame(1, 4, stream, (byte) 0x83, (byte) 0x86, (byte) 0x84));
      ByteBuf first = frame(0, 0, stream, new byte[100]);
      channel.writeInbound(first);
      if (stream == 23) {
        channel.writeInbound(frame(3, 0, stream, new byte[] {0, 0, 0, 8}));
        System.out.println("refCnt " + first.refCnt());
      } else {
        channel.writeInbound(frame(0, 1, stream, new byte[40]));
      }
    }
    channel.finishAndReleaseAll();
    storage.worker.shutdown();
    storage.worker.awaitTermination(1, TimeUnit.MINUTES);
  }
}
