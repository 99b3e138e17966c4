// The parser releases its input on every path, and the handler does so again when it throws.
// libraries: netty
// expect: OverRelease
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.util.ReferenceCountUtil;

public class ReleasedInFinallyAndCatch {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static int parse(ByteBuf frame) {
    try {
      int number = frame.readInt();
      if (number % 9 == 8) {
        throw new DecoderException("reserved");
      }
      return number;
    } finally {
      frame.release();
    }
  }

  static final class Handler extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      try {
        ctx.fireChannelRead(parse((ByteBuf) message));
      } catch (DecoderException e) {
        if (!FIXED) {
          ReferenceCountUtil.safeRelease(message); // suspect
        }
      }
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new Handler());
    for (int number = 0; number < 30; number++) {
      channel.writeInbound(channel.alloc().directBuffer().writeInt(number));
    }
    channel.finishAndReleaseAll();
  }
}
