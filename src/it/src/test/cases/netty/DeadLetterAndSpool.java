// A message that its destination refuses is spooled for a later retry and shown to the dead-letter
// monitor. Each of the two works on a thread of its own and releases what it was given.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.DefaultByteBufHolder;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

public class DeadLetterAndSpool {
  static final class Message extends DefaultByteBufHolder {
    final String topic;

    Message(String topic, ByteBuf body) {
      super(body);
      this.topic = topic;
    }

    @Override
    public Message retain() {
      super.retain();
      return this;
    }
  }

  record Undelivered(Message message, String reason) {}

  static final class Spool {
    final BlockingQueue<Message> waiting = new LinkedBlockingQueue<>();
    final ByteArrayOutputStream file = new ByteArrayOutputStream();

    void add(Message message) {
      waiting.add(message);
    }

    void flush() {
      for (Message message; (message = waiting.poll()) != null; ) {
        try {
          file.writeBytes(ByteBufUtil.getBytes(message.content()));
        } finally {
          message.release();
        }
      }
    }
  }

  static final class Monitor {
    final Queue<Undelivered> reports = new ConcurrentLinkedQueue<>();

    void report(Undelivered undelivered) {
      reports.add(undelivered);
    }

    void publish() {
      for (Undelivered next; (next = reports.poll()) != null; ) {
        System.out.println(next.message().topic + ": " + next.reason());
        next.message().release();
      }
    }
  }

  static class Router extends ChannelInboundHandlerAdapter {
    final Map<String, Function<Message, CompletableFuture<Void>>> routes = new HashMap<>();
    final Spool spool = new Spool();
    final Monitor monitor = new Monitor();

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      Message message = (Message) msg;
      routes
          .get(message.topic)
          .apply(message)
          .whenComplete(
              (ok, failure) -> {
                if (failure == null) {
                  message.release();
                } else {
                  refused(message, failure);
                }
              });
    }

    void refused(Message message, Throwable cause) { // suspect
      spool.add(message);
      monitor.report(new Undelivered(message, cause.getMessage()));
    }
  }

  static final class CountingRouter extends Router {
    @Override
    void refused(Message message, Throwable cause) {
      spool.add(message.retain());
      monitor.report(new Undelivered(message, cause.getMessage()));
    }
  }

  public static void main(String[] args) {
    Router router = Boolean.getBoolean("fixed") ? new CountingRouter() : new Router();
    router.routes.put("orders", m -> CompletableFuture.failedFuture(new IOException("no broker")));
    EmbeddedChannel channel = new EmbeddedChannel(router);
    channel.writeInbound(new Message("orders", ByteBufUtil.writeAscii(channel.alloc(), "buy 3")));
    try {
      CompletableFuture.runAsync(router.spool::flush).join();
      CompletableFuture.runAsync(router.monitor::publish).join();
    } catch (CompletionException e) {
      System.out.println("caught " + e.getCause());
    }
    channel.finishAndReleaseAll();
  }
}
