// The HTTP encoder loses its own buffer when encoding the head of a message throws.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HttpObjectEncoder\.encodeInitHttpMessage
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.EncoderException;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;

public class StatusLineNotEncoded {
  static final class OnlyKnownCodes extends HttpResponseEncoder {
    @Override
    protected void encodeInitialLine(ByteBuf out, HttpResponse response) throws Exception {
      if (response.status().code() >= 600) {
        throw new IllegalArgumentException("no such status");
      }
      super.encodeInitialLine(out, response);
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new OnlyKnownCodes());
    try {
      channel.writeOutbound(
          new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(700)));
    } catch (EncoderException e) {
      System.out.println("rejected: " + e.getMessage());
    }
    channel.finishAndReleaseAll();
  }
}
