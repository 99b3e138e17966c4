package demo;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.TimeUnit;

/** The HTTP server, put together from the buggy parts or from their fixed twins. */
final class TileServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int MAX_REQUEST_BYTES = 1 << 16;

  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Channel listener;

  TileServer(boolean fixed) {
    listener =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    addHandlers(channel, fixed);
                  }
                })
            .bind(LOOPBACK, 0)
            .syncUninterruptibly()
            .channel();
  }

  private static void addHandlers(Channel channel, boolean fixed) {
    channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(MAX_REQUEST_BYTES));
    if (fixed) {
      channel
          .pipeline()
          .addLast(
              new UploadHandler.Fixed(),
              new HealthHandler.Fixed(),
              new MapHandler(Session.Fixed::new, Download.Fixed::new, new Prefetcher.Fixed()));
    } else {
      channel
          .pipeline()
          .addLast(
              new UploadHandler(),
              new HealthHandler(),
              new MapHandler(Session::new, Download::new, new Prefetcher()));
    }
  }

  URI address() {
    int port = ((InetSocketAddress) listener.localAddress()).getPort();
    return URI.create("http://" + LOOPBACK + ":" + port);
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
  }
}
