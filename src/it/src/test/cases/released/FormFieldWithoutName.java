// The form decoder's constructor cleans up after one kind of exception only, and a field without a
// name raises another.
// source: netty/netty pull 9837
// release: io.netty:netty-codec-http:4.1.43.Final
// mended: 4.1.44.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HttpPostStandardRequestDecoder\.<init>
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.HttpPostRequestDecoder;

public class FormFieldWithoutName {
  public static void main(String[] args) {
    ByteBuf body = ByteBufUtil.writeAscii(ByteBufAllocator.DEFAULT, "=orphan&user=ada");
    FullHttpRequest request =
        new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/login", body);
    request.headers().set("Content-Type", "application/x-www-form-urlencoded");
    try {
      new HttpPostRequestDecoder(request).destroy();
    } catch (IllegalArgumentException | DecoderException e) {
      System.out.println("refused: " + e);
    } finally {
      request.release();
    }
  }
}
