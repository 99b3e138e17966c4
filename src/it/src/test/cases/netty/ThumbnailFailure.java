// An upload is handed to a converter, which always releases it. The first conversion fails, and
// the code that answers with an error releases the upload as well.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

public class ThumbnailFailure {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Job(String name, FullHttpRequest upload) {}

  record Picture(int width, int height) {
    static Picture parse(ByteBuf bytes) {
      if (bytes.readInt() != 0x89504e47) {
        throw new IllegalArgumentException("not a picture");
      }
      return new Picture(bytes.readInt(), bytes.readInt());
    }
  }

  record Converter(Executor workers) {
    /** Consumes the upload, whatever the outcome. */
    CompletableFuture<Picture> convert(Job job) {
      return CompletableFuture.supplyAsync(() -> shrink(job), workers);
    }

    private Picture shrink(Job job) {
      try {
        Picture picture = Picture.parse(job.upload().content());
        return new Picture(picture.width() / 8, picture.height() / 8);
      } finally {
        job.upload().release();
      }
    }
  }

  static final class Thumbnails extends ChannelInboundHandlerAdapter {
    private final Converter converter;
    private final Executor loop;

    Thumbnails(Converter converter, Executor loop) {
      this.converter = converter;
      this.loop = loop;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      FullHttpRequest upload = (FullHttpRequest) msg;
      Job job = new Job(upload.uri(), upload);
      converter
          .convert(job)
          .handleAsync(
              (picture, error) ->
                  error == null ? answer(ctx, HttpResponseStatus.CREATED) : fail(ctx, job),
              loop)
          .whenComplete(
              (sent, error) -> System.out.println(error == null ? "answered" : "caught " + error));
    }

    private ChannelFuture fail(ChannelHandlerContext ctx, Job job) { // suspect
      ChannelFuture sent = answer(ctx, HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE);
      if (!FIXED) {
        job.upload().release();
      }
      return sent.addListener(ChannelFutureListener.CLOSE);
    }

    private ChannelFuture answer(ChannelHandlerContext ctx, HttpResponseStatus status) {
      return ctx.writeAndFlush(
          new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.EMPTY_BUFFER));
    }
  }

  static void run() throws Exception {
    ExecutorService workers = Executors.newSingleThreadExecutor();
    BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new HttpRequestDecoder(),
            new HttpObjectAggregator(4096),
            new Thumbnails(new Converter(workers), tasks::add));
    ByteBuf packet = channel.alloc().directBuffer(128);
    packet.writeCharSequence(
        "PUT /cat HTTP/1.1\r\nHost: a\r\nContent-Length: 12\r\n\r\nhello, world",
        StandardCharsets.US_ASCII);
    channel.writeInbound(packet);
    tasks.take().run();
    channel.finishAndReleaseAll();
    workers.shutdown();
    workers.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println("refCnt " + packet.refCnt());
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
