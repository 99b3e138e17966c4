// The HTTP/1 client does not release the body of a response that no request asked for.
// source: eclipse-vertx/vert.x commit cc7ff384b3
// release: io.vertx:vertx-core:4.5.13
// mended: 4.5.14
// expect: Leak
//   suspect: Http1xClientConnection\.handleHttpMessage\(
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

public class VertxUnsolicitedResponse {
  /** Answers one request with two responses, and waits for the client to hang up. */
  static void serve(ServerSocket listener) throws IOException {
    try (Socket socket = listener.accept()) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
      while (!in.readLine().isEmpty()) {}
      String reply = "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello";
      socket.getOutputStream().write((reply + reply).getBytes());
      socket.shutdownOutput();
      in.read();
    }
  }

  static void run() throws IOException {
    Vertx vertx = Vertx.vertx();
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      HttpClient client = vertx.createHttpClient();
      client
          .request(HttpMethod.GET, listener.getLocalPort(), "127.0.0.1", "/")
          .compose(request -> request.send().compose(HttpClientResponse::body))
          .onComplete(body -> System.out.println(body));
      serve(listener);
      client.close();
    }
    vertx.close().toCompletionStage().toCompletableFuture().join();
  }

  public static void main(String[] args) throws IOException {
    run();
  }
}
