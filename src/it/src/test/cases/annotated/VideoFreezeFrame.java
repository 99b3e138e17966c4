// Decoded frames come from a pool. When the stream stalls, the last one is shown again.
// expect: OverRelease or UseAfterRelease
import dev.refscope.RefCounted;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

public class VideoFreezeFrame {
  @RefCounted
  static final class Frame {
    private final Queue<Frame> pool;
    private int count;

    Frame(Queue<Frame> pool) {
      this.pool = pool;
      count = 1;
    }

    synchronized void retain() {
      count++;
    }

    synchronized void release() {
      if (count == 0) {
        throw new IllegalStateException("frame already returned");
      }
      if (--count == 0) {
        pool.add(this);
      }
    }

    synchronized Frame reuse() {
      count = 1;
      return this;
    }
  }

  static final class Decoder {
    private final Queue<Frame> pool = new ConcurrentLinkedQueue<>();

    Frame decode() {
      Frame frame = pool.poll();
      return frame == null ? new Frame(pool) : frame.reuse();
    }
  }

  static final class Display {
    private Frame shown;

    void show(Frame frame) {
      Frame previous = shown;
      shown = frame;
      if (previous != null) {
        previous.release();
      }
    }
  }

  static class Player {
    final Display display = new Display();
    Frame frozen;

    void play(Frame frame) {
      display.show(frame);
    }

    void stall() {
      frozen = display.shown;
      frozen.retain();
    }

    void resume() { // suspect
      frozen.release();
    }

    void stop() {
      if (frozen != null) {
        frozen.release();
        frozen = null;
      }
      display.show(null);
    }
  }

  static final class PlayerV2 extends Player {
    @Override
    void resume() {
      frozen.release();
      frozen = null;
    }
  }

  public static void main(String[] args) throws Exception {
    Player player = Boolean.getBoolean("fixed") ? new PlayerV2() : new Player();
    Decoder decoder = new Decoder();
    for (int i = 0; i < 21; i++) {
      CompletableFuture.supplyAsync(decoder::decode).thenAccept(player::play).join();
      if (i == 14) {
        player.stall();
      }
      if (i == 15) {
        player.resume();
      }
    }
    try {
      player.stop();
    } catch (IllegalStateException e) {
      System.out.println("caught " + e);
    }
  }
}
