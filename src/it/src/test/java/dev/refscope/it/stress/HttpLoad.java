package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Fork;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Clients of an echo server on loopback. They check every answer, and meanwhile others hang up in
 * the middle of a request or before its response.
 */
final class HttpLoad implements AutoCloseable {
  private static final int CLIENTS = 4;

  private final InetSocketAddress server;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final AtomicLong answered = new AtomicLong();
  private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
  private final CompletableFuture<Void> clients;
  private volatile boolean running = true;

  /** Waits for the server to print its port, and starts the clients. */
  HttpLoad(Fork fork) {
    int port = Integer.parseInt(fork.awaitOutput("^port (\\d+)\\R").group(1));
    server = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    clients =
        CompletableFuture.allOf(
            IntStream.range(0, CLIENTS)
                .mapToObj(seed -> CompletableFuture.runAsync(() -> run(new Random(seed)), threads))
                .toArray(CompletableFuture<?>[]::new));
  }

  /** Returns when so many requests were answered in all, or a client has failed. */
  void awaitAnswers(long count) throws InterruptedException {
    while (running && answered.get() < count) {
      Thread.sleep(20);
    }
  }

  /** Stops the clients, and throws the failure of any. */
  @Override
  public void close() {
    running = false;
    threads.shutdown();
    clients.join();
  }

  private void run(Random random) {
    try {
      while (running) {
        byte[] body = new byte[1 + random.nextInt(random.nextInt(20) == 0 ? 60_000 : 500)];
        random.nextBytes(body);
        int dice = random.nextInt(50);
        String path = dice == 0 ? "/missing" : dice < 10 ? "/later" : "/echo";
        if (random.nextInt(20) == 0) {
          hangUp(path, body, random);
        } else {
          call(path, body);
        }
      }
    } catch (IOException | InterruptedException | URISyntaxException e) {
      throw new IllegalStateException("A request failed", e);
    } finally {
      running = false;
    }
  }

  private void call(String path, byte[] body)
      throws IOException, InterruptedException, URISyntaxException {
    URI uri =
        new URI(
            "http", null, server.getAddress().getHostAddress(), server.getPort(), path, null, null);
    HttpRequest request =
        HttpRequest.newBuilder(uri)
            .timeout(Fork.PATIENCE)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
    HttpResponse<byte[]> response = send(request);
    if (path.equals("/missing")) {
      assertThat(response.statusCode()).isEqualTo(404);
    } else {
      assertThat(response.body()).isEqualTo(body);
    }
    answered.incrementAndGet();
  }

  /** The JDK's client now and then closes a pooled connection that it has just taken for a call. */
  private HttpResponse<byte[]> send(HttpRequest request) throws IOException, InterruptedException {
    try {
      return client.send(request, HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if ("connection closed locally".equals(cause.getMessage())) {
          return client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        }
      }
      throw e;
    }
  }

  private void hangUp(String path, byte[] body, Random random) throws IOException {
    String head = "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n";
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    request.write(head.formatted(path, body.length).getBytes(StandardCharsets.US_ASCII));
    request.write(body);
    int sent = random.nextBoolean() ? request.size() : 1 + random.nextInt(request.size());
    try (Socket socket = new Socket(server.getAddress(), server.getPort())) {
      boolean reset = random.nextBoolean();
      socket.setSoLinger(reset, 0);
      socket.getOutputStream().write(request.toByteArray(), 0, sent);
    }
  }
}
