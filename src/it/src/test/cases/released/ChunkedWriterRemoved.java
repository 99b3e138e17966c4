// Writes that wait in the chunk queue are forgotten when the handler leaves the pipeline before a
// flush.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-handler:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: ChunkedWriteHandler\.
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.io.ByteArrayInputStream;

public class ChunkedWriterRemoved {
  public static void main(String[] args) {
    ChunkedWriteHandler chunker = new ChunkedWriteHandler();
    EmbeddedChannel channel = new EmbeddedChannel(chunker);
    channel.write(new ChunkedStream(new ByteArrayInputStream(new byte[100])));
    ChannelFuture trailer = channel.write(ByteBufUtil.writeAscii(channel.alloc(), "end of file"));
    channel.pipeline().remove(chunker);
    channel.flush();
    System.out.println("write finished: " + trailer.isDone());
    channel.finishAndReleaseAll();
  }
}
