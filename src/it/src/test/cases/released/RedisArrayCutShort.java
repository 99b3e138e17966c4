// The elements of an array that is still being aggregated are lost when the connection closes.
// source: netty/netty pull 16878
// release: io.netty:netty-codec-redis:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: RedisArrayAggregator\.
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.redis.RedisArrayAggregator;
import io.netty.handler.codec.redis.RedisBulkStringAggregator;
import io.netty.handler.codec.redis.RedisDecoder;

public class RedisArrayCutShort {
  public static void main(String[] args) {
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new RedisDecoder(), new RedisBulkStringAggregator(), new RedisArrayAggregator());
    channel.writeInbound(ByteBufUtil.writeAscii(channel.alloc(), "*2\r\n$3\r\nGET\r\n"));
    try {
      channel.finishAndReleaseAll();
    } catch (RuntimeException e) {
      System.out.println("closed early: " + e);
    }
  }
}
