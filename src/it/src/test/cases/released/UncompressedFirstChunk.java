// A response head that carries the first chunk is passed on uncompressed, and released as well.
// source: netty/netty pull 11358
// release: io.netty:netty-codec-http:4.1.65.Final
// mended: 4.1.66.Final
// options: app=io.netty.handler.codec
// expect: OverRelease or UseAfterRelease
//   suspect: HttpContentEncoder\.encode\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpContentCompressor;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;

public class UncompressedFirstChunk {
  /** Saves a write by sending the headers and the first bytes as one message. */
  static final class HeadAndChunk extends DefaultHttpContent implements HttpResponse {
    private final HttpResponse head =
        new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);

    HeadAndChunk(ByteBuf content) {
      super(content);
    }

    @Override
    public HttpHeaders headers() {
      return head.headers();
    }

    @Override
    public HttpResponseStatus status() {
      return head.status();
    }

    @Override
    public HttpResponseStatus getStatus() {
      return status();
    }

    @Override
    public HttpVersion protocolVersion() {
      return head.protocolVersion();
    }

    @Override
    public HttpVersion getProtocolVersion() {
      return protocolVersion();
    }

    @Override
    public HttpResponse setStatus(HttpResponseStatus status) {
      head.setStatus(status);
      return this;
    }

    @Override
    public HttpResponse setProtocolVersion(HttpVersion version) {
      head.setProtocolVersion(version);
      return this;
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HttpContentCompressor());
    channel.writeInbound(new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/log"));
    channel
        .writeAndFlush(new HeadAndChunk(ByteBufUtil.writeAscii(channel.alloc(), "first line")))
        .addListener(written -> System.out.println("failure: " + written.cause()));
    channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT);
    channel.finishAndReleaseAll();
  }
}
