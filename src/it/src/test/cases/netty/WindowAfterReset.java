// A sender keeps unacknowledged segments in a ring. A reset by the peer releases them but leaves
// the slots filled, so closing the ring releases a buffer that another link has since been given.
// libraries: netty
// misblamed: an array slot that is cleared takes no step
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

public class WindowAfterReset {
  record Segment(int sequence, ByteBuf bytes) {}

  static class Window {
    final Segment[] slots = new Segment[8];

    void put(Segment segment) {
      slots[segment.sequence() % slots.length] = segment;
    }

    void acknowledge(int sequence) {
      Segment segment = slots[sequence % slots.length];
      slots[sequence % slots.length] = null;
      segment.bytes().release();
    }

    int reset() { // suspect
      int lost = 0;
      for (Segment segment : slots) {
        if (segment != null) {
          segment.bytes().release();
          lost++;
        }
      }
      return lost;
    }

    void close() {
      for (int i = 0; i < slots.length; i++) {
        if (slots[i] != null) {
          acknowledge(slots[i].sequence());
        }
      }
    }
  }

  static final class ClearingWindow extends Window {
    @Override
    int reset() {
      int lost = 0;
      for (int i = 0; i < slots.length; i++) {
        if (slots[i] != null) {
          slots[i].bytes().release();
          slots[i] = null;
          lost++;
        }
      }
      return lost;
    }
  }

  record Ack(int sequence) {}

  record Reset() {}

  static final class Link extends ChannelDuplexHandler {
    private final Window window;
    private int next;

    Link(Window window) {
      this.window = window;
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object msg, ChannelPromise promise) {
      ByteBuf bytes = PooledByteBufAllocator.DEFAULT.directBuffer(64).writeInt(next);
      bytes.writeCharSequence((String) msg, StandardCharsets.UTF_8);
      window.put(new Segment(next++, bytes));
      ctx.write(ByteBufUtil.getBytes(bytes), promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      if (msg instanceof Ack ack) {
        window.acknowledge(ack.sequence());
      } else if (msg instanceof Reset) {
        System.out.println("lost " + window.reset());
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      window.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      System.out.println("caught after " + next + " segments: " + cause);
    }
  }

  static void serve(Supplier<Window> windows) {
    EmbeddedChannel east = new EmbeddedChannel(new Link(windows.get()));
    EmbeddedChannel west = new EmbeddedChannel(new Link(windows.get()));
    for (int i = 0; i < 30; i++) {
      east.writeOutbound("reading " + i);
      east.writeInbound(i < 29 ? new Ack(i) : new Reset());
    }
    for (int i = 0; i < 10; i++) {
      west.writeOutbound("reading " + i);
      if (i == 4) {
        east.finishAndReleaseAll();
      }
      west.writeInbound(new Ack(i));
    }
    west.finishAndReleaseAll();
  }

  static void run(Supplier<Window> windows) throws Exception {
    EventLoop loop = new DefaultEventLoop();
    loop.submit(() -> serve(windows)).sync();
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? ClearingWindow::new : Window::new);
  }
}
