// A multipart decoder whose constructor throws keeps its copy of the body, and nobody can free it.
// source: netty/netty pull 11207
// release: io.netty:netty-codec-http:4.1.63.Final
// mended: 4.1.65.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: HttpPostMultipartRequestDecoder\.<init>
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.HttpPostMultipartRequestDecoder;
import io.netty.handler.codec.http.multipart.HttpPostRequestDecoder;

public class MalformedMultipartRequest {
  static void post(String charset) {
    String body =
        "--b\r\nContent-Disposition: form-data; name=\"city\"\r\nContent-Type: text/plain; charset="
            + charset
            + "\r\n\r\nOslo\r\n--b--\r\n";
    FullHttpRequest request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.POST,
            "/",
            ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, body));
    request.headers().set(HttpHeaderNames.CONTENT_TYPE, "multipart/form-data; boundary=b");
    try {
      new HttpPostMultipartRequestDecoder(request).destroy();
    } catch (HttpPostRequestDecoder.ErrorDataDecoderException e) {
      System.out.println("rejected: " + e.getMessage());
    } finally {
      request.release();
    }
  }

  public static void main(String[] args) {
    post("UTF-8");
    post("runic");
  }
}
