// A composite takes over a count on each component, but this handler only borrowed the part.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.CompositeByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.IllegalReferenceCountException;
import io.netty.util.ReferenceCountUtil;

public class BorrowedComponent {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Batcher extends SimpleChannelInboundHandler<ByteBuf> {
    private CompositeByteBuf batch;

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
      batch = ctx.alloc().compositeBuffer();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf part) { // suspect
      batch.addComponent(true, FIXED ? part.retain() : part);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      ctx.fireChannelRead(batch);
    }
  }

  static final class Store extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object batch) {
      try {
        ReferenceCountUtil.release(batch);
      } catch (IllegalReferenceCountException e) {
        System.out.println("a part was already freed");
      }
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new Batcher(), new Store());
    channel.writeInbound(channel.alloc().directBuffer().writeLong(1));
    channel.finishAndReleaseAll();
  }
}
