package demo;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Answers the load balancer. This kind of handler only borrows: its base class releases. */
class HealthHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
  @Override
  public boolean acceptInboundMessage(Object message) {
    return message instanceof FullHttpRequest request && request.uri().equals("/health");
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    Replies.send(context, HttpResponseStatus.OK, "up");
    request.release(); // Bug: the base class releases again, and that is where Netty throws.
  }

  /** Leaves the release to the base class. */
  static final class Fixed extends HealthHandler {
    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
      Replies.send(context, HttpResponseStatus.OK, "up");
    }
  }
}
