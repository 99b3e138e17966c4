// A handler built on gRPC's copy of Netty writes a message again after the first write failed,
// although that write consumed it.
// libraries: grpc
// expect: OverRelease or UseAfterRelease
import io.grpc.netty.shaded.io.netty.channel.ChannelFuture;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelOutboundHandlerAdapter;
import io.grpc.netty.shaded.io.netty.channel.ChannelPromise;
import io.grpc.netty.shaded.io.netty.channel.embedded.EmbeddedChannel;
import io.grpc.netty.shaded.io.netty.util.ReferenceCountUtil;
import java.io.IOException;

public class GrpcShadedRetry {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class RetryOnce extends ChannelOutboundHandlerAdapter {
    @Override
    public void write(
        ChannelHandlerContext ctx, Object message, ChannelPromise promise) { // suspect
      if (FIXED) {
        ReferenceCountUtil.retain(message);
      }
      ctx.writeAndFlush(message)
          .addListener(
              first -> {
                if (!first.isSuccess()) {
                  ctx.writeAndFlush(message, promise);
                  return;
                }
                if (FIXED) {
                  ReferenceCountUtil.release(message);
                }
                promise.setSuccess();
              });
    }
  }

  static final class Congested extends ChannelOutboundHandlerAdapter {
    private int writes;

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
      ReferenceCountUtil.release(message);
      if (++writes == 5) {
        promise.setFailure(new IOException("congested"));
      } else {
        promise.setSuccess();
      }
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new Congested(), new RetryOnce());
    for (int i = 0; i < 8; i++) {
      ChannelFuture sent = channel.writeAndFlush(channel.alloc().directBuffer().writeInt(i));
      if (!sent.isSuccess()) {
        System.out.println(sent.cause());
      }
    }
    channel.finishAndReleaseAll();
  }
}
