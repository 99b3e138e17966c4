// The form decoder copies the body in its constructor, and then throws on a bad escape.
// source: netty/netty pull 9517
// release: io.netty:netty-codec-http:4.1.39.Final
// mended: 4.1.41.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: HttpPostStandardRequestDecoder\.<init>
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.HttpPostRequestDecoder;
import io.netty.handler.codec.http.multipart.HttpPostStandardRequestDecoder;

public class BadlyEscapedForm {
  public static void main(String[] args) {
    FullHttpRequest request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.POST,
            "/",
            ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "a%zz=1&b=2"));
    try {
      new HttpPostStandardRequestDecoder(request).destroy();
    } catch (HttpPostRequestDecoder.ErrorDataDecoderException e) {
      System.out.println("rejected: " + e.getMessage());
    }
    request.release();
  }
}
