// The compressor passes on a response that has content of its own without retaining it.
// source: netty/netty pull 11093
// release: io.netty:netty-codec-http:4.1.60.Final
// mended: 4.1.61.Final
// options: app=io.netty.handler.codec
// expect: OverRelease or UseAfterRelease
//   suspect: HttpContentEncoder\.encode\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpContentCompressor;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;

public class ResponseWithContentCompressed {
  /** Headers and the first piece of the body in one message. */
  static final class Head extends DefaultHttpResponse implements HttpContent {
    private final ByteBuf content;

    Head(ByteBuf content) {
      super(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
      this.content = content;
    }

    @Override
    public ByteBuf content() {
      return content;
    }

    @Override
    public HttpContent copy() {
      return replace(content.copy());
    }

    @Override
    public HttpContent duplicate() {
      return replace(content.duplicate());
    }

    @Override
    public HttpContent retainedDuplicate() {
      return replace(content.retainedDuplicate());
    }

    @Override
    public HttpContent replace(ByteBuf other) {
      return new Head(other);
    }

    @Override
    public int refCnt() {
      return content.refCnt();
    }

    @Override
    public HttpContent retain() {
      return retain(1);
    }

    @Override
    public HttpContent retain(int increment) {
      content.retain(increment);
      return this;
    }

    @Override
    public HttpContent touch() {
      return this;
    }

    @Override
    public HttpContent touch(Object hint) {
      return this;
    }

    @Override
    public boolean release() {
      return content.release();
    }

    @Override
    public boolean release(int decrement) {
      return content.release(decrement);
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HttpContentCompressor());
    DefaultHttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/");
    request.headers().set("accept-encoding", "gzip");
    channel.writeInbound(request);
    try {
      channel.writeOutbound(
          new Head(ByteBufUtil.writeAscii(channel.alloc(), "hello")),
          LastHttpContent.EMPTY_LAST_CONTENT);
      channel.finishAndReleaseAll();
    } catch (Exception e) {
      System.out.println("the write failed: " + e);
    }
  }
}
