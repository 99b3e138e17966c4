package bench;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;

/** Answers each HTTP request with its own body. */
public final class EchoHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
  private static final String BODY = "0123456789abcdef".repeat(8);

  public static final String REQUEST =
      "POST /echo HTTP/1.1\r\nhost: localhost\r\ncontent-length: 128\r\n\r\n" + BODY;
  public static final String RESPONSE = "HTTP/1.1 200 OK\r\ncontent-length: 128\r\n\r\n" + BODY;

  public static void addTo(ChannelPipeline pipeline) {
    pipeline.addLast(new HttpServerCodec(), new HttpObjectAggregator(65_536), new EchoHandler());
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            request.protocolVersion(), HttpResponseStatus.OK, request.content().retain());
    HttpUtil.setContentLength(response, response.content().readableBytes());
    context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
  }
}
