// Keeps HTTP/2 request bodies for replay. A GOAWAY moves the unprocessed ones elsewhere.
// libraries: netty
// misblamed: a sorted map's view is cleared, which takes no step
// expect: Leak
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;

public class InflightAfterGoAway {
  record Attempt(int stream, boolean idempotent, Http2DataFrame body) {}

  static class Inflight {
    final TreeMap<Integer, Attempt> attempts = new TreeMap<>();
    final Queue<Attempt> replay;

    Inflight(Queue<Attempt> replay) {
      this.replay = replay;
    }

    void send(Channel channel, Attempt attempt) {
      attempts.put(attempt.stream(), attempt);
      channel.writeAndFlush(attempt.body().retainedDuplicate());
    }

    void answered(int stream) {
      attempts.remove(stream).body().release();
    }

    void goAway(int lastStream) { // suspect
      Map<Integer, Attempt> refused = attempts.tailMap(lastStream, false);
      refused.values().stream().filter(Attempt::idempotent).forEach(replay::add);
      refused.clear();
    }
  }

  static final class InflightV2 extends Inflight {
    InflightV2(Queue<Attempt> replay) {
      super(replay);
    }

    @Override
    void goAway(int lastStream) {
      Map<Integer, Attempt> refused = attempts.tailMap(lastStream, false);
      for (Attempt attempt : refused.values()) {
        if (attempt.idempotent()) {
          replay.add(attempt);
        } else {
          attempt.body().release();
        }
      }
      refused.clear();
    }
  }

  static final class Control extends ChannelInboundHandlerAdapter {
    final Inflight inflight;

    Control(Inflight inflight) {
      this.inflight = inflight;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
      if (event instanceof Integer lastStream) {
        inflight.goAway(lastStream);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Queue<Attempt> replay = new ConcurrentLinkedQueue<>();
    Inflight inflight = Boolean.getBoolean("fixed") ? new InflightV2(replay) : new Inflight(replay);
    EmbeddedChannel first = new EmbeddedChannel(new Control(inflight));
    EmbeddedChannel second = new EmbeddedChannel();
    for (int stream = 1; stream < 50; stream += 2) {
      Http2DataFrame body =
          new DefaultHttp2DataFrame(
              ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "item=" + stream), true);
      inflight.send(first, new Attempt(stream, stream != 45, body));
      if (stream <= 39) {
        inflight.answered(stream);
      }
      first.releaseOutbound();
    }
    first.pipeline().fireUserEventTriggered(39);
    first.finishAndReleaseAll();
    System.out.println("replaying " + replay.size());
    for (Attempt attempt; (attempt = replay.poll()) != null; ) {
      second.writeAndFlush(attempt.body());
    }
    second.finishAndReleaseAll();
  }
}
