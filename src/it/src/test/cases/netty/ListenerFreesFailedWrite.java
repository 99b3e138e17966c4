// A write consumes its message even when it fails. The listener's release takes the cache's count.
// libraries: netty
// expect: OverRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.IllegalReferenceCountException;

public class ListenerFreesFailedWrite {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Heartbeat {
    private final ByteBuf ping = ByteBufAllocator.DEFAULT.directBuffer().writeInt(0xbea7);

    void send(Channel peer) {
      peer.writeAndFlush(ping.retain())
          .addListener(
              written -> {
                if (!written.isSuccess() && !FIXED) {
                  ping.release(); // suspect
                }
              });
    }

    void stop() {
      ping.release();
    }
  }

  public static void main(String[] args) {
    Heartbeat heartbeat = new Heartbeat();
    EmbeddedChannel peer = new EmbeddedChannel();
    for (int beat = 0; beat < 300; beat++) {
      heartbeat.send(peer);
      peer.releaseOutbound();
    }
    peer.close();
    heartbeat.send(peer);
    try {
      heartbeat.stop();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the ping was already freed");
    }
  }
}
