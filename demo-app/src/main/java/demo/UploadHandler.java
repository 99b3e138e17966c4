package demo;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;

/** Accepts a user's map marker. This kind of handler owns each request that it does not pass on. */
class UploadHandler extends ChannelInboundHandlerAdapter {
  static final int MAX_BYTES = 1024;

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof FullHttpRequest request && request.uri().equals("/upload")) {
      upload(context, request);
    } else {
      context.fireChannelRead(message);
    }
  }

  void upload(ChannelHandlerContext context, FullHttpRequest request) {
    int size = request.content().readableBytes();
    if (size > MAX_BYTES) {
      refuse(context);
      return; // Bug: this way out misses the release.
    }
    accept(context, size);
    request.release();
  }

  static void accept(ChannelHandlerContext context, int size) {
    Replies.send(context, HttpResponseStatus.CREATED, "received " + size + " bytes");
  }

  static void refuse(ChannelHandlerContext context) {
    Replies.send(context, HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE, "the marker is too large");
  }

  /** Releases on every way out. */
  static final class Fixed extends UploadHandler {
    @Override
    void upload(ChannelHandlerContext context, FullHttpRequest request) {
      try {
        int size = request.content().readableBytes();
        if (size > MAX_BYTES) {
          refuse(context);
        } else {
          accept(context, size);
        }
      } finally {
        request.release();
      }
    }
  }
}
