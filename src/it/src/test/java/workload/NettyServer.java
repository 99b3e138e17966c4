package workload;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * An HTTP echo server that answers some requests from another thread. With -Dleak=true it forgets
 * the requests that it rejects.
 *
 * <p>The input line "memory" has it print the bytes in use; any other line stops it.
 */
public final class NettyServer extends ChannelInboundHandlerAdapter {
  private static final boolean LEAK = Boolean.getBoolean("leak");
  private static final ExecutorService WORKER = Executors.newSingleThreadExecutor();

  @SuppressWarnings("deprecation") // Netty 4.1 has no other group.
  public static void main(String[] args) throws Exception {
    EventLoopGroup loops = new NioEventLoopGroup(2);
    Channel server =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new HttpServerCodec(),
                            new HttpObjectAggregator(1 << 20),
                            new NettyServer());
                  }
                })
            .bind(InetAddress.getLoopbackAddress(), 0)
            .sync()
            .channel();
    System.out.println("port " + ((InetSocketAddress) server.localAddress()).getPort());
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (int sample = 0; "memory".equals(input.readLine()); sample++) {
      System.out.println("sample " + sample + ": " + memoryInUse() + " bytes");
    }
    WORKER.shutdown();
    WORKER.awaitTermination(1, TimeUnit.MINUTES);
    loops.shutdownGracefully(200, 10_000, TimeUnit.MILLISECONDS).sync();
  }

  private static long memoryInUse() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getCollectionUsage() != null)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    FullHttpRequest request = (FullHttpRequest) message;
    switch (request.uri()) {
      case "/missing" -> reject(context, request);
      case "/later" -> echoLater(context, request);
      default -> echo(context, request);
    }
  }

  private static void reject(ChannelHandlerContext context, FullHttpRequest request) {
    respond(context, HttpResponseStatus.NOT_FOUND, Unpooled.EMPTY_BUFFER);
    if (!LEAK) {
      request.release();
    }
  }

  private static void echoLater(ChannelHandlerContext context, FullHttpRequest request) {
    try {
      WORKER.execute(() -> echo(context, request));
    } catch (RuntimeException stopping) {
      request.release();
      throw stopping;
    }
  }

  private static void echo(ChannelHandlerContext context, FullHttpRequest request) {
    try {
      respond(context, HttpResponseStatus.OK, request.content().retainedSlice());
    } finally {
      request.release();
    }
  }

  private static void respond(
      ChannelHandlerContext context, HttpResponseStatus status, ByteBuf body) {
    FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, body);
    HttpUtil.setContentLength(response, body.readableBytes());
    context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }
}
