// One shared buffer gains two counts for each greeting and loses one. It is never unreachable.
// libraries: netty
// options: interval=100ms
// expect: Growth
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;

public class BannerCountClimbs {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final ByteBuf BANNER = ByteBufUtil.writeAscii(ByteBufAllocator.DEFAULT, "220 ready\r\n");

  static void greet(Channel client) {
    if (!FIXED) {
      BANNER.retain(); // suspect
    }
    client.writeAndFlush(BANNER.retainedDuplicate());
  }

  public static void main(String[] args) throws InterruptedException {
    EmbeddedChannel client = new EmbeddedChannel();
    for (int i = 0; i < 600; i++) {
      greet(client);
      client.releaseOutbound();
      Thread.sleep(5);
    }
    client.finishAndReleaseAll();
    System.out.println("count " + BANNER.refCnt());
  }
}
