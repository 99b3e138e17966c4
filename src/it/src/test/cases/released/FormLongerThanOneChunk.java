// The form encoder hands out a chunk that has no count of its own, so sending it frees the rest of
// the form.
// source: netty/netty commit fb113dce3a
// release: io.netty:netty-codec-http:4.1.9.Final
// mended: 4.1.10.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// libraries: io.netty:netty-transport:4.1.36.Final io.netty:netty-handler:4.1.36.Final
// options: app=io.netty.handler
// expect: OverRelease or UseAfterRelease
//   suspect: HttpPostRequestEncoder\.fillByteBuf\(
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestEncoder;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.HttpPostRequestEncoder;

public class FormLongerThanOneChunk {
  public static void main(String[] args) throws Exception {
    HttpRequest request = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/essay");
    HttpPostRequestEncoder form = new HttpPostRequestEncoder(request, true);
    form.addBodyAttribute("text", "word ".repeat(1585));
    form.addBodyAttribute("author", "anonymous");
    EmbeddedChannel channel = new EmbeddedChannel(new HttpRequestEncoder());
    channel.writeOutbound(form.finalizeRequest());
    try {
      while (!form.isEndOfInput()) {
        channel.writeOutbound(form.readChunk(channel.alloc()));
        channel.releaseOutbound();
      }
      System.out.println("sent: " + form.progress());
    } catch (RuntimeException e) {
      System.out.println("failed: " + e);
    }
    form.cleanFiles();
    channel.finishAndReleaseAll();
  }
}
