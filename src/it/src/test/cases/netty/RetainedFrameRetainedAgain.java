// The base decoder's frame already has a count of its own. Every frame, from the first, gets two.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.DefaultByteBufHolder;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;

public class RetainedFrameRetainedAgain {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Command extends DefaultByteBufHolder {
    final int code;

    Command(int code, ByteBuf argument) {
      super(argument);
      this.code = code;
    }
  }

  static final class CommandDecoder extends LengthFieldBasedFrameDecoder {
    CommandDecoder() {
      super(255, 0, 1, 0, 1);
    }

    @Override
    protected Object decode(ChannelHandlerContext ctx, ByteBuf in) throws Exception {
      ByteBuf frame = (ByteBuf) super.decode(ctx, in);
      if (frame == null) {
        return null;
      }
      if (!FIXED) {
        frame.retain(); // suspect
      }
      return new Command(frame.readByte(), frame);
    }
  }

  static final class Runner extends SimpleChannelInboundHandler<Command> {
    @Override
    protected void channelRead0(ChannelHandlerContext ctx, Command command) {
      System.out.println("command " + command.code + "(" + command.content().readShort() + ")");
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new CommandDecoder(), new Runner());
    channel.writeInbound(channel.alloc().directBuffer().writeByte(3).writeByte(9).writeShort(80));
    channel.finishAndReleaseAll();
  }
}
