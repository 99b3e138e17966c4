// A content previewer with no length set takes an empty slice of the body and releases it twice.
// source: line/armeria pull 2905
// release: com.linecorp.armeria:armeria:0.99.8
// mended: 0.99.9
// misblamed: the second release is named, and the fix no longer keeps the slice
// expect: OverRelease or UseAfterRelease
//   suspect: LengthLimitingContentPreviewer\.onData\(
import com.linecorp.armeria.client.ClientFactory;
import com.linecorp.armeria.client.WebClient;
import com.linecorp.armeria.client.logging.ContentPreviewingClient;
import com.linecorp.armeria.common.logging.ContentPreviewerFactory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletionException;

public class ArmeriaPreviewWithoutLength {
  static void serve(ServerSocket listener) {
    try (Socket socket = listener.accept()) {
      BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream()));
      while (!in.readLine().isEmpty()) {}
      String reply = "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 5\r\n\r\n";
      socket.getOutputStream().write((reply + "sunny").getBytes());
      in.read();
    } catch (IOException e) {
      System.out.println("the client hung up");
    }
  }

  public static void main(String[] args) throws IOException {
    ContentPreviewerFactory previews =
        ContentPreviewerFactory.builder().text((ctx, headers) -> true).build();
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ClientFactory factory = ClientFactory.builder().build()) {
      new Thread(() -> serve(listener)).start();
      WebClient client =
          WebClient.builder("h1c://127.0.0.1:" + listener.getLocalPort())
              .factory(factory)
              .decorator(ContentPreviewingClient.newDecorator(previews))
              .build();
      System.out.println(client.get("/weather").aggregate().join().contentUtf8());
    } catch (CompletionException e) {
      System.out.println("failed: " + e.getCause());
    }
  }
}
