// Sends a command on a pooled channel, which is closed just after it is leased.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.DefaultEventLoopGroup;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.local.LocalAddress;
import io.netty.channel.local.LocalChannel;
import io.netty.channel.local.LocalServerChannel;
import io.netty.channel.pool.AbstractChannelPoolHandler;
import io.netty.channel.pool.ChannelPool;
import io.netty.channel.pool.SimpleChannelPool;
import io.netty.util.IllegalReferenceCountException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

public class PooledCommandClient {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Command(ByteBuf payload, CompletableFuture<Void> done) {
    void abort(Throwable cause) {
      try {
        payload.release();
      } catch (IllegalReferenceCountException e) {
        System.out.println("abort failed: " + e);
      }
      done.completeExceptionally(cause);
    }
  }

  static final class Client {
    final ChannelPool pool;
    final Consumer<Channel> healthCheck;

    Client(ChannelPool pool, Consumer<Channel> healthCheck) {
      this.pool = pool;
      this.healthCheck = healthCheck;
    }

    void submit(Command command) {
      pool.acquire()
          .addListener(
              lease -> {
                if (lease.isSuccess()) {
                  send((Channel) lease.getNow(), command);
                } else {
                  command.abort(lease.cause());
                }
              });
    }

    void send(Channel channel, Command command) {
      healthCheck.accept(channel);
      channel
          .writeAndFlush(command.payload())
          .addListener(write -> written(channel, command, write.cause()));
    }

    void written(Channel channel, Command command, Throwable failure) { // suspect
      pool.release(channel);
      if (failure == null) {
        command.done().complete(null);
      } else if (FIXED) {
        command.done().completeExceptionally(failure);
      } else {
        command.abort(failure);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    EventLoopGroup group = new DefaultEventLoopGroup(1);
    LocalAddress address = new LocalAddress("store");
    Channel server =
        new ServerBootstrap()
            .group(group)
            .channel(LocalServerChannel.class)
            .childHandler(new ChannelInboundHandlerAdapter())
            .bind(address)
            .sync()
            .channel();
    Bootstrap bootstrap =
        new Bootstrap().group(group).channel(LocalChannel.class).remoteAddress(address);
    ChannelPool pool =
        new SimpleChannelPool(
            bootstrap,
            new AbstractChannelPoolHandler() {
              @Override
              public void channelCreated(Channel channel) {}
            });
    Command command =
        new Command(
            ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "SET colour blue"),
            new CompletableFuture<>());
    new Client(pool, Channel::close).submit(command);
    try {
      command.done().get();
    } catch (ExecutionException e) {
      System.out.println("command failed: " + e.getCause());
    }
    pool.close();
    server.close().sync();
    group.shutdownGracefully(0, 2, TimeUnit.SECONDS).sync();
  }
}
