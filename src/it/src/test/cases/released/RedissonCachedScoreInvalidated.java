// A client-side cache keeps a command's buffer in its key, and reads it after the command freed it.
// source: redisson/redisson issue 6715
// release: org.redisson:redisson:3.50.0
// mended: 3.51.0
// misblamed: the object is kept inside an array of Objects
// expect: UseAfterRelease
//   suspect: CacheKeyParams\.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RClientSideCaching;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.ClientSideCachingOptions;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.redisson.config.Protocol;

public class RedissonCachedScoreInvalidated {
  static volatile OutputStream subscriber;

  /** Just enough of Redis for one tracked read. */
  static void serve(Socket socket) {
    try (socket) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
      for (String count; (count = in.readLine()) != null; ) {
        List<String> words = new ArrayList<>();
        while (words.size() < 2 * Integer.parseInt(count.substring(1))) {
          words.add(in.readLine());
        }
        String reply = "+OK\r\n";
        switch (words.get(1)) {
          case "HELLO" -> reply = "%1\r\n+proto\r\n:3\r\n";
          case "CLIENT" -> reply = words.get(3).equals("ID") ? ":1\r\n" : reply;
          case "ZSCORE" -> reply = "$1\r\n7\r\n";
          case "SUBSCRIBE" -> {
            subscriber = socket.getOutputStream();
            reply = ">3\r\n$9\r\nsubscribe\r\n$20\r\n__redis__:invalidate\r\n:1\r\n";
          }
          default -> {}
        }
        socket.getOutputStream().write(reply.getBytes());
      }
    } catch (IOException e) {
      System.out.println("the client hung up");
    }
  }

  static void accept(ServerSocket listener) {
    try {
      while (true) {
        Socket socket = listener.accept();
        new Thread(() -> serve(socket)).start();
      }
    } catch (IOException e) {
      System.out.println("stopped");
    }
  }

  public static void main(String[] args) throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      new Thread(() -> accept(listener)).start();
      Config config = new Config().setProtocol(Protocol.RESP3).setCodec(StringCodec.INSTANCE);
      config
          .useSingleServer()
          .setAddress("redis://127.0.0.1:" + listener.getLocalPort())
          .setPingConnectionInterval(0)
          .setConnectionMinimumIdleSize(1);
      RedissonClient redisson = Redisson.create(config);
      RClientSideCaching cache = redisson.getClientSideCaching(ClientSideCachingOptions.defaults());
      System.out.println(cache.getScoredSortedSet("board").getScore("ada"));
      Thread.sleep(200);
      subscriber.write(">2\r\n$10\r\ninvalidate\r\n*1\r\n$5\r\nboard\r\n".getBytes());
      Thread.sleep(500);
      redisson.shutdown(0, 2, TimeUnit.SECONDS);
    }
  }
}
