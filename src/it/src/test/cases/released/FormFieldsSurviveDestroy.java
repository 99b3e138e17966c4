// Destroying a form decoder does not release the fields that it kept in memory.
// source: netty/netty pull 11188
// release: io.netty:netty-codec-http:4.1.63.Final
// mended: 4.1.65.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HttpPostStandardRequestDecoder\.destroy\(
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.DefaultHttpDataFactory;
import io.netty.handler.codec.http.multipart.HttpPostRequestDecoder;
import java.io.IOException;

public class FormFieldsSurviveDestroy {
  public static void main(String[] args) throws IOException {
    HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/login");
    request.headers().set("Content-Type", "application/x-www-form-urlencoded");
    HttpPostRequestDecoder decoder =
        new HttpPostRequestDecoder(new DefaultHttpDataFactory(false), request);
    HttpContent body =
        new DefaultLastHttpContent(ByteBufUtil.writeAscii(ByteBufAllocator.DEFAULT, "user=ada"));
    try {
      decoder.offer(body);
      System.out.println(decoder.getBodyHttpData("user"));
    } finally {
      body.release();
      decoder.destroy();
    }
  }
}
