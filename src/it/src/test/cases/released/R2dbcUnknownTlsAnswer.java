// An unknown answer to the PostgreSQL driver's request for TLS is released twice.
// source: pgjdbc/r2dbc-postgresql commit 70afe5fb
// release: org.postgresql:r2dbc-postgresql:1.0.1.RELEASE
// mended: 1.0.2.RELEASE
// expect: OverRelease
//   suspect: SSLSessionHandlerAdapter\.channelRead\(
import io.r2dbc.postgresql.PostgresqlConnectionConfiguration;
import io.r2dbc.postgresql.PostgresqlConnectionFactory;
import io.r2dbc.postgresql.client.SSLMode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;

public class R2dbcUnknownTlsAnswer {
  /** Answers the request for TLS with the first byte of an error message. */
  static void serve(ServerSocket listener, CountDownLatch answered) {
    try (Socket socket = listener.accept()) {
      socket.getInputStream().readNBytes(8);
      socket.getOutputStream().write('E');
      socket.shutdownOutput();
      socket.getInputStream().read();
    } catch (IOException e) {
      System.out.println("the client hung up");
    }
    answered.countDown();
  }

  public static void main(String[] args) throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      CountDownLatch answered = new CountDownLatch(1);
      new Thread(() -> serve(listener, answered)).start();
      PostgresqlConnectionConfiguration configuration =
          PostgresqlConnectionConfiguration.builder()
              .host("127.0.0.1")
              .port(listener.getLocalPort())
              .username("shop")
              .sslMode(SSLMode.REQUIRE)
              .build();
      new PostgresqlConnectionFactory(configuration)
          .create()
          .subscribe(unused -> {}, cause -> System.out.println("failed: " + cause));
      answered.await();
    }
  }
}
