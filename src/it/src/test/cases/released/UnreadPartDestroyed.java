// The multipart decoder has its factory release every part, and then releases the unread ones
// again.
// source: netty/netty pull 8575
// release: io.netty:netty-codec-http:4.1.39.Final
// mended: 4.1.41.Final
// options: app=io.netty.handler.codec
// expect: OverRelease
//   suspect: HttpPostMultipartRequestDecoder\.destroy
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.DefaultHttpDataFactory;
import io.netty.handler.codec.http.multipart.HttpPostMultipartRequestDecoder;
import io.netty.util.IllegalReferenceCountException;

public class UnreadPartDestroyed {
  public static void main(String[] args) {
    String body =
        "--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.txt\"\r\n"
            + "Content-Type: text/plain\r\n\r\nhello\r\n--b--\r\n";
    FullHttpRequest request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.POST,
            "/",
            ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, body));
    request.headers().set("content-type", "multipart/form-data; boundary=b");
    HttpPostMultipartRequestDecoder decoder =
        new HttpPostMultipartRequestDecoder(new DefaultHttpDataFactory(true), request);
    try {
      decoder.destroy();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the part was already freed");
    }
    request.release();
  }
}
