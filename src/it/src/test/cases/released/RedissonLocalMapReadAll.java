// Reading all values of a purely local cached map encodes every key for a command it never sends.
// source: redisson/redisson issue 6679
// release: org.redisson:redisson:3.50.0
// mended: 3.51.0
// expect: Leak
//   suspect: RedissonLocalCachedMap\.readAll(Values|Map|EntrySet)Async\(
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RLocalCachedMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.LocalCachedMapOptions;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

public class RedissonLocalMapReadAll {
  static void run(int port) {
    Config config = new Config().setLazyInitialization(true).setCodec(StringCodec.INSTANCE);
    config.useSingleServer().setAddress("redis://127.0.0.1:" + port);
    RedissonClient redisson = Redisson.create(config);
    try {
      RLocalCachedMap<String, String> capitals =
          redisson.getLocalCachedMap(
              LocalCachedMapOptions.<String, String>name("capitals")
                  .storeMode(LocalCachedMapOptions.StoreMode.LOCALCACHE)
                  .syncStrategy(LocalCachedMapOptions.SyncStrategy.NONE)
                  .expirationEventPolicy(
                      LocalCachedMapOptions.ExpirationEventPolicy.DONT_SUBSCRIBE));
      capitals.fastPut("Peru", "Lima");
      System.out.println(capitals.readAllValues());
    } finally {
      redisson.shutdown(0, 2, TimeUnit.SECONDS);
    }
  }

  public static void main(String[] args) throws IOException {
    try (ServerSocket unused = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      run(unused.getLocalPort());
    }
  }
}
