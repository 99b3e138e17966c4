// A Reactor Netty handler joins the body into one Spring buffer, and keeps it when a check fails.
// libraries: reactor-spring
// expect: Leak
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.NettyOutbound;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

public class SpringBadSignature {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static Mono<String> verify(DataBuffer body) { // suspect
    if (body.getByte(0) != 'S') {
      return Mono.error(new SecurityException("unsigned"));
    }
    String text = body.toString(StandardCharsets.UTF_8);
    DataBufferUtils.release(body);
    return Mono.just(text);
  }

  static Mono<String> verifyText(DataBuffer body) {
    String text = body.toString(StandardCharsets.UTF_8);
    DataBufferUtils.release(body);
    return text.startsWith("S") ? Mono.just(text) : Mono.error(new SecurityException("unsigned"));
  }

  static NettyOutbound handle(HttpServerRequest request, HttpServerResponse response) {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(response.alloc());
    return response.sendString(
        DataBufferUtils.join(request.receive().retain().map(factory::wrap))
            .flatMap(FIXED ? SpringBadSignature::verifyText : SpringBadSignature::verify)
            .onErrorReturn("refused"));
  }

  public static void main(String[] args) throws IOException {
    DisposableServer server =
        HttpServer.create().host("127.0.0.1").handle(SpringBadSignature::handle).bindNow();
    for (int i = 0; i < 10; i++) {
      try (Socket socket = new Socket("127.0.0.1", server.port())) {
        String head =
            "POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: 4\r\n\r\n";
        socket
            .getOutputStream()
            .write((head + (i == 7 ? "X:hi" : "S:hi")).getBytes(StandardCharsets.US_ASCII));
        socket.getInputStream().readAllBytes();
      }
    }
    server.disposeNow();
    HttpResources.disposeLoopsAndConnectionsLater(Duration.ZERO, Duration.ofSeconds(30)).block();
  }
}
