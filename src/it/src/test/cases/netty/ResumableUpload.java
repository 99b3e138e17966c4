// Collects the parts of an HTTP upload until it ends. The client hangs up half way.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class ResumableUpload {
  record Part(long offset, HttpContent content) {}

  static final class Upload {
    final List<Part> parts = new ArrayList<>();
    long size;

    void append(HttpContent content) {
      parts.add(new Part(size, content));
      size += content.content().readableBytes();
    }

    void discard() {
      parts.forEach(part -> part.content().release());
      parts.clear();
    }
  }

  static final class Uploads {
    final Map<String, Upload> open = new ConcurrentHashMap<>();

    Upload of(String uri) {
      return open.computeIfAbsent(uri, key -> new Upload());
    }

    Upload forget(String uri) {
      return open.remove(uri);
    }

    void commit(String uri) {
      Upload upload = forget(uri);
      System.out.println("stored " + upload.size + " bytes");
      upload.discard();
    }
  }

  static class UploadHandler extends ChannelInboundHandlerAdapter {
    final Uploads uploads;
    String uri;

    UploadHandler(Uploads uploads) {
      this.uploads = uploads;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      if (msg instanceof HttpRequest request) {
        uri = request.uri();
      }
      if (msg instanceof HttpContent content) {
        uploads.of(uri).append(content);
        if (content instanceof LastHttpContent) {
          uploads.commit(uri);
          uri = null;
        }
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) { // suspect
      if (uri != null) {
        uploads.forget(uri);
        System.out.println("upload abandoned: " + uri);
      }
      ctx.fireChannelInactive();
    }
  }

  static final class UploadHandlerV2 extends UploadHandler {
    UploadHandlerV2(Uploads uploads) {
      super(uploads);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      Upload upload = uri == null ? null : uploads.forget(uri);
      if (upload != null) {
        upload.discard();
        System.out.println("upload abandoned: " + uri);
      }
      ctx.fireChannelInactive();
    }
  }

  public static void main(String[] args) throws Exception {
    Uploads uploads = new Uploads();
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new HttpRequestDecoder(),
            Boolean.getBoolean("fixed")
                ? new UploadHandlerV2(uploads)
                : new UploadHandler(uploads));
    channel.writeInbound(
        ByteBufUtil.writeUtf8(
            ByteBufAllocator.DEFAULT,
            "PUT /photo HTTP/1.1\r\nContent-Length: 900\r\n\r\nfirst bytes"));
    channel.finishAndReleaseAll();
  }
}
