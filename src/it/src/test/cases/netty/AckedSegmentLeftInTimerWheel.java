// A sender keeps each segment until it is acknowledged. A cumulative acknowledgement frees the
// segments but leaves their timers running, and a timer resends a buffer that is back in the pool.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.IllegalReferenceCountException;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

public class AckedSegmentLeftInTimerWheel {
  record Segment(int sequence, ByteBuf payload) {}

  record Ack(int sequence, boolean cumulative) {}

  static final class Timers {
    final Map<Integer, Segment> armed = new LinkedHashMap<>();

    void arm(Segment segment) {
      armed.put(segment.sequence(), segment);
    }

    void disarm(Segment segment) {
      armed.remove(segment.sequence());
    }

    void fire(Consumer<Segment> resend) {
      List<Segment> due = List.copyOf(armed.values());
      armed.clear();
      due.forEach(resend);
    }
  }

  static class Sender extends SimpleChannelInboundHandler<Ack> {
    final NavigableMap<Integer, Segment> unacked = new TreeMap<>();
    final Timers timers = new Timers();
    Channel channel;
    int next;

    int send(String text) {
      Segment segment = new Segment(next++, ByteBufUtil.writeAscii(channel.alloc(), text));
      unacked.put(segment.sequence(), segment);
      timers.arm(segment);
      transmit(segment);
      return segment.sequence();
    }

    void transmit(Segment segment) {
      channel.writeAndFlush(segment.payload().retain());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, Ack ack) {
      if (ack.cumulative()) {
        ackUpTo(ack.sequence());
      } else {
        Segment segment = unacked.remove(ack.sequence());
        timers.disarm(segment);
        segment.payload().release();
      }
    }

    void ackUpTo(int sequence) { // suspect
      Map<Integer, Segment> done = unacked.headMap(sequence, true);
      for (Segment segment : done.values()) {
        segment.payload().release();
      }
      done.clear();
    }
  }

  static final class DisarmingSender extends Sender {
    @Override
    void ackUpTo(int sequence) {
      Map<Integer, Segment> done = unacked.headMap(sequence, true);
      for (Segment segment : done.values()) {
        timers.disarm(segment);
        segment.payload().release();
      }
      done.clear();
    }
  }

  static void converse(Sender sender) {
    EmbeddedChannel channel = new EmbeddedChannel(sender);
    sender.channel = channel;
    for (int i = 0; i < 20; i++) {
      int sequence = sender.send("segment " + i);
      channel.releaseOutbound();
      channel.writeInbound(new Ack(sequence, i == 12));
    }
    try {
      sender.timers.fire(sender::transmit);
    } catch (IllegalReferenceCountException e) {
      System.out.println("caught " + e);
    }
    channel.finishAndReleaseAll();
  }

  public static void main(String[] args) throws InterruptedException {
    Sender sender = Boolean.getBoolean("fixed") ? new DisarmingSender() : new Sender();
    Thread loop = new FastThreadLocalThread(() -> converse(sender));
    loop.start();
    loop.join();
  }
}
