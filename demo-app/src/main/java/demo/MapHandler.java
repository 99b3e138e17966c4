package demo;

import dev.refscope.Sp;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.function.Supplier;

/** Routes the requests that work on tiles. */
final class MapHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
  private final Supplier<Session> sessions;
  private final Supplier<Download> downloads;
  private final Prefetcher prefetcher;

  MapHandler(Supplier<Session> sessions, Supplier<Download> downloads, Prefetcher prefetcher) {
    this.sessions = sessions;
    this.downloads = downloads;
    this.prefetcher = prefetcher;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    QueryStringDecoder query = new QueryStringDecoder(request.uri());
    switch (query.path()) {
      case "/session" -> Replies.send(context, HttpResponseStatus.OK, showMap());
      case "/download" -> Replies.send(context, HttpResponseStatus.OK, download());
      case "/prefetch" -> prefetch(context, query);
      default -> Replies.send(context, HttpResponseStatus.NOT_FOUND, "no such page");
    }
  }

  private String showMap() {
    try (Sp<Session> session = Sp.of(sessions.get())) {
      return session.get().open().describe();
    }
  }

  private String download() {
    Download download = downloads.get();
    try {
      download.start();
      return download.transfer() + " bytes sent";
    } finally {
      download.release();
    }
  }

  private void prefetch(ChannelHandlerContext context, QueryStringDecoder query) {
    int column = Integer.parseInt(query.parameters().getOrDefault("column", List.of("0")).get(0));
    Runnable job =
        () -> Replies.send(context, HttpResponseStatus.OK, prefetcher.render(column) + " tiles");
    new Thread(job, "prefetch").start();
  }

  /** Like many servers, this one drops the connection and loses the exception. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
