// A chunked body that is closed before its end does not release its last piece.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-codec-http:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: HttpChunkedInput\.close
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.io.ByteArrayInputStream;

public class ChunkedInputClosedEarly {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new ChunkedWriteHandler());
    LastHttpContent last =
        new DefaultLastHttpContent(ByteBufUtil.writeAscii(channel.alloc(), "the end"));
    channel.write(
        new HttpChunkedInput(new ChunkedStream(new ByteArrayInputStream(new byte[64])), last));
    channel.close();
    channel.finishAndReleaseAll();
  }
}
