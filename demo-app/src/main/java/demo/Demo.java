package demo;

import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Starts the tile server on loopback, visits it as a few users would, and stops it. */
public final class Demo {
  private static final int VISITORS = 20;

  private final URI server;
  private int requests;

  private Demo(URI server) {
    this.server = server;
  }

  public static void main(String[] args) throws IOException {
    if (args.length != 1 || !List.of("buggy", "fixed").contains(args[0])) {
      System.err.println("usage: java -javaagent:refscope-agent.jar -jar demo-app.jar buggy|fixed");
      System.exit(2);
    }
    // The agent tracks every buffer, so Netty's sampling detector would only add cost.
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);

    System.out.printf("%n=== The %s tile server ===%n", args[0]);
    try (TileServer server = new TileServer(args[0].equals("fixed"))) {
      Demo demo = new Demo(server.address());
      for (int visitor = 0; visitor < VISITORS; visitor++) {
        demo.visit(visitor);
      }
      System.out.printf("%d requests, each answered as expected%n", demo.requests);
    }
    String recording = System.getProperty("demo.recording");
    if (recording != null) {
      System.out.printf(
          "Open the recording in JDK Mission Control: %s%n%n", Path.of(recording).toAbsolutePath());
    }
  }

  private void visit(int visitor) throws IOException {
    request("/health", 0, 200);
    request("/session", 0, 200);
    request("/download", 0, 200);
    request("/prefetch?column=" + visitor, 0, 200);
    if (visitor % 5 == 4) {
      request("/upload", 2 * UploadHandler.MAX_BYTES, 413);
    } else {
      request("/upload", 100, 201);
    }
  }

  private void request(String path, int bodyBytes, int expectedStatus) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) server.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
    if (bodyBytes > 0) {
      connection.setDoOutput(true);
      connection.getOutputStream().write(new byte[bodyBytes]);
    }
    int status = connection.getResponseCode();
    connection.disconnect();
    if (status != expectedStatus) {
      throw new IOException(path + " answered " + status + ", not " + expectedStatus);
    }
    requests++;
  }
}
