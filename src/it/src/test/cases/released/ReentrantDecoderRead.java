// A read that arrives while a decoder is at work frees the input that the decoder is reading.
// source: netty/netty pull 15833
// release: io.netty:netty-codec-base:4.2.7.Final
// mended: 4.2.8.Final
// options: app=io.netty.handler.codec
// expect: UseAfterRelease
//   suspect: ByteToMessageDecoder\.channelRead\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import java.util.List;

public class ReentrantDecoderRead {
  /** Asks for more after the greeting. A transport in the same process delivers it at once. */
  static final class Greeting extends ByteToMessageDecoder {
    private final Runnable askForMore;
    private boolean greeted;

    Greeting(Runnable askForMore) {
      this.askForMore = askForMore;
    }

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
      if (!greeted) {
        greeted = true;
        askForMore.run();
      }
      out.add(in.readInt());
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel();
    channel
        .pipeline()
        .addLast(
            new Greeting(() -> channel.writeInbound(channel.alloc().directBuffer().writeInt(2))));
    try {
      channel.writeInbound(channel.alloc().directBuffer().writeInt(1));
    } catch (DecoderException e) {
      System.out.println("decoding failed: " + e.getCause());
    }
    channel.finishAndReleaseAll();
  }
}
