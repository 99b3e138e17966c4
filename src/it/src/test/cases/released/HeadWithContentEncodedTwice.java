// A message that is both a head and a piece of content is encoded, and then encoded and released
// once more as a plain head.
// source: netty/netty pull 12751
// release: io.netty:netty-codec-http:4.1.80.Final
// mended: 4.1.81.Final
// options: app=io.netty.handler
// expect: OverRelease or UseAfterRelease
//   suspect: HttpObjectEncoder\.encode\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.EncoderException;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;

public class HeadWithContentEncodedTwice {
  static final class OpeningResponse extends DefaultHttpResponse implements HttpContent {
    private final ByteBuf body;

    OpeningResponse(ByteBuf body) {
      super(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
      this.body = body;
    }

    public ByteBuf content() {
      return body;
    }

    public HttpContent copy() {
      return replace(body.copy());
    }

    public HttpContent duplicate() {
      return replace(body.duplicate());
    }

    public HttpContent retainedDuplicate() {
      return replace(body.retainedDuplicate());
    }

    public HttpContent replace(ByteBuf other) {
      return new OpeningResponse(other);
    }

    public HttpContent retain() {
      return retain(1);
    }

    public HttpContent retain(int increment) {
      body.retain(increment);
      return this;
    }

    public HttpContent touch() {
      return this;
    }

    public HttpContent touch(Object hint) {
      return this;
    }

    public int refCnt() {
      return body.refCnt();
    }

    public boolean release() {
      return body.release();
    }

    public boolean release(int decrement) {
      return body.release(decrement);
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new HttpResponseEncoder());
    OpeningResponse response =
        new OpeningResponse(ByteBufUtil.writeAscii(channel.alloc(), "hello"));
    HttpUtil.setContentLength(response, 5);
    try {
      channel.writeOutbound(response, LastHttpContent.EMPTY_LAST_CONTENT);
    } catch (EncoderException e) {
      System.out.println("not sent: " + e);
    }
    channel.finishAndReleaseAll();
  }
}
