// Queries wait for a pooled connection, and fail when they have waited too long.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

public class LeaseTimeoutPurge {
  static final class Query {
    ByteBuf encoded;
    long deadline;
    final CompletableFuture<Void> sent = new CompletableFuture<>();
  }

  static class Waiters {
    final Deque<Query> queue = new ArrayDeque<>();

    void expire(long now) { // suspect
      while (!queue.isEmpty() && queue.peek().deadline < now) {
        queue.poll().sent.completeExceptionally(new TimeoutException("no connection"));
      }
    }

    void serve(Channel channel) {
      Query query = queue.poll();
      if (query != null) {
        channel.writeAndFlush(query.encoded).addListener(f -> query.sent.complete(null));
      }
    }
  }

  static final class WaitersV2 extends Waiters {
    @Override
    void expire(long now) {
      while (!queue.isEmpty() && queue.peek().deadline < now) {
        Query query = queue.poll();
        query.encoded.release();
        query.sent.completeExceptionally(new TimeoutException("no connection"));
      }
    }
  }

  static final class Client {
    private final Waiters waiters;

    Client(Waiters waiters) {
      this.waiters = waiters;
    }

    CompletableFuture<Void> query(String sql, long now) {
      Query query = new Query();
      query.encoded = ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, sql);
      query.deadline = now + 50;
      waiters.queue.add(query);
      return query.sent;
    }
  }

  public static void main(String[] args) throws Exception {
    Waiters waiters = Boolean.getBoolean("fixed") ? new WaitersV2() : new Waiters();
    Client client = new Client(waiters);
    EmbeddedChannel connection = new EmbeddedChannel();
    ExecutorService timer = Executors.newSingleThreadExecutor();
    for (int i = 0; i < 30; i++) {
      client
          .query("select " + i, i * 100L)
          .exceptionally(
              e -> {
                System.out.println(e);
                return null;
              });
      long now = i * 100L + (i == 11 ? 90 : 5);
      timer.submit(() -> waiters.expire(now)).get();
      waiters.serve(connection);
    }
    timer.shutdown();
    timer.awaitTermination(5, TimeUnit.SECONDS);
    connection.finishAndReleaseAll();
  }
}
