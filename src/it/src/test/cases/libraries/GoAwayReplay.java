// A relay keeps the message of each call until it is answered. After a GOAWAY it moves unanswered
// calls to a new connection, and retains each although the new connection does so itself.
// libraries: grpc
// expect: Leak
import io.grpc.Status;
import io.grpc.netty.shaded.io.netty.buffer.ByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.ByteBufAllocator;
import io.grpc.netty.shaded.io.netty.channel.ChannelDuplexHandler;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelPromise;
import io.grpc.netty.shaded.io.netty.channel.embedded.EmbeddedChannel;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.DefaultHttp2GoAwayFrame;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2Error;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2GoAwayFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

public class GoAwayReplay {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Call(ByteBuf message, CompletableFuture<Status> status) {}

  static final class Connection extends ChannelDuplexHandler {
    private final Map<Integer, Call> active = new LinkedHashMap<>();
    private final Consumer<Call> unanswered;
    private int nextStream = 1;

    Connection(Consumer<Call> unanswered) {
      this.unanswered = unanswered;
    }

    /** Takes its own reference to the message. */
    @Override
    public void write(ChannelHandlerContext ctx, Object msg, ChannelPromise promise) {
      Call call = (Call) msg;
      call.message().retain();
      active.put(nextStream, call);
      nextStream += 2;
      ctx.write(new DefaultHttp2DataFrame(call.message().retainedSlice(), true), promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      if (msg instanceof Integer stream) {
        Call call = active.remove(stream);
        call.message().release();
        call.status().complete(Status.OK);
      } else if (msg instanceof Http2GoAwayFrame goAway) {
        goAway.release();
        ctx.close();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      for (Call call : active.values()) {
        unanswered.accept(call);
        call.message().release();
      }
      active.clear();
    }
  }

  static final class Subchannel {
    private EmbeddedChannel current = connect();

    private EmbeddedChannel connect() {
      return new EmbeddedChannel(new Connection(this::replay));
    }

    CompletableFuture<Status> start(ByteBuf message) {
      Call call = new Call(message, new CompletableFuture<>());
      try {
        current.writeAndFlush(call);
      } finally {
        message.release();
      }
      return call.status();
    }

    private void replay(Call call) { // suspect
      current.writeAndFlush(
          new Call(FIXED ? call.message() : call.message().retain(), call.status()));
    }

    void goAway() {
      EmbeddedChannel old = current;
      current = connect();
      old.pipeline().fireChannelRead(new DefaultHttp2GoAwayFrame(Http2Error.NO_ERROR));
      old.finishAndReleaseAll();
    }

    void answer() {
      current.releaseOutbound();
      current.writeInbound(current.pipeline().get(Connection.class).nextStream - 2);
    }
  }

  static void run() throws Exception {
    ExecutorService io = Executors.newSingleThreadExecutor();
    Subchannel subchannel = io.submit(Subchannel::new).get();
    List<ByteBuf> messages = new ArrayList<>();
    for (int i = 0; i < 35; i++) {
      ByteBuf message =
          ByteBufAllocator.DEFAULT.directBuffer(32).writeByte(0).writeInt(8).writeLong(i);
      messages.add(message);
      CompletableFuture<Status> status = io.submit(() -> subchannel.start(message)).get();
      if (i == 22) {
        io.execute(subchannel::goAway);
      }
      io.execute(subchannel::answer);
      status.get(5, TimeUnit.SECONDS);
    }
    io.submit(() -> subchannel.current.finishAndReleaseAll()).get();
    io.shutdown();
    io.awaitTermination(5, TimeUnit.SECONDS);
    long live =
        messages.stream()
            .filter(b -> b.refCnt() > 0)
            .map(System::identityHashCode)
            .distinct()
            .count();
    System.out.println("unreleased: " + live);
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
