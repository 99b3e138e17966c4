package bench.runner;

import bench.EchoHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Keeps one request in flight on each of many loopback connections, from one cheap thread. */
final class HttpLoad implements AutoCloseable {
  private static final int CONNECTIONS = 32;
  private static final byte[] REQUEST = EchoHandler.REQUEST.getBytes(StandardCharsets.US_ASCII);
  private static final byte[] RESPONSE = EchoHandler.RESPONSE.getBytes(StandardCharsets.US_ASCII);

  private final List<Socket> sockets = new ArrayList<>();

  HttpLoad(int port) throws IOException {
    for (int i = 0; i < CONNECTIONS; i++) {
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
      socket.setTcpNoDelay(true);
      sockets.add(socket);
    }
  }

  /** Sends requests for this long, and returns the nanoseconds that each took. */
  Histogram run(long millis) throws IOException {
    Histogram latencies = new Histogram(3);
    long[] sentAt = new long[CONNECTIONS];
    for (int i = 0; i < CONNECTIONS; i++) {
      sentAt[i] = send(i);
    }
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    boolean more = true;
    while (more) {
      more = System.nanoTime() - end < 0;
      for (int i = 0; i < CONNECTIONS; i++) {
        if (!Arrays.equals(sockets.get(i).getInputStream().readNBytes(RESPONSE.length), RESPONSE)) {
          throw new IOException("The server gave a wrong answer");
        }
        latencies.recordValue(System.nanoTime() - sentAt[i]);
        if (more) {
          sentAt[i] = send(i);
        }
      }
    }
    return latencies;
  }

  private long send(int connection) throws IOException {
    long now = System.nanoTime();
    sockets.get(connection).getOutputStream().write(REQUEST);
    return now;
  }

  @Override
  public void close() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
