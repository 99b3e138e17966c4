// A reply is retained for a future that has already timed out, so nobody receives it.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseDecoder;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

public class ReplyAfterTimeout {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Replies extends SimpleChannelInboundHandler<FullHttpResponse> {
    private final Queue<CompletableFuture<FullHttpResponse>> pending = new ArrayDeque<>();

    CompletableFuture<FullHttpResponse> expect() {
      CompletableFuture<FullHttpResponse> reply = new CompletableFuture<>();
      pending.add(reply);
      return reply;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, FullHttpResponse response) { // suspect
      boolean delivered = pending.remove().complete(response.retain());
      if (FIXED && !delivered) {
        response.release();
      }
    }
  }

  static int length(FullHttpResponse response) {
    try {
      return response.content().readableBytes();
    } finally {
      response.release();
    }
  }

  public static void main(String[] args) {
    Replies replies = new Replies();
    EmbeddedChannel channel =
        new EmbeddedChannel(new HttpResponseDecoder(), new HttpObjectAggregator(1024), replies);
    for (int call = 0; call < 15; call++) {
      CompletableFuture<FullHttpResponse> reply = replies.expect();
      CompletableFuture<Integer> length =
          reply.thenApplyAsync(ReplyAfterTimeout::length).exceptionally(timeout -> -1);
      if (call == 10) {
        reply.orTimeout(1, TimeUnit.MILLISECONDS);
        length.join();
      }
      channel.writeInbound(
          ByteBufUtil.writeAscii(
              channel.alloc(), "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"));
      length.join();
    }
    channel.finishAndReleaseAll();
  }
}
