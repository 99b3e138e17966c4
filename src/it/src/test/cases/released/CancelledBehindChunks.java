// A write that was cancelled while it waited in the chunk queue is dropped without a release.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-handler:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: ChunkedWriteHandler\.doFlush
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.io.ByteArrayInputStream;

public class CancelledBehindChunks {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new ChunkedWriteHandler());
    channel.write(new ChunkedStream(new ByteArrayInputStream(new byte[100])));
    ChannelFuture trailer = channel.write(ByteBufUtil.writeAscii(channel.alloc(), "end of file"));
    System.out.println("cancelled: " + trailer.cancel(false));
    channel.flush();
    channel.finishAndReleaseAll();
  }
}
