// Reactor Netty frees what it delivers once onNext returns. The audit keeps it without a count.
// libraries: reactor-spring
// expect: UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;

public class SpringAuditedLater {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Audit {
    private final NettyDataBufferFactory factory =
        new NettyDataBufferFactory(ByteBufAllocator.DEFAULT);
    private final Queue<DataBuffer> bodies = new ConcurrentLinkedQueue<>();

    void record(ByteBuf content) { // suspect
      DataBuffer body = factory.wrap(content);
      bodies.add(FIXED ? DataBufferUtils.retain(body) : body);
    }

    void print() {
      for (DataBuffer body : bodies) {
        try {
          System.out.println("first byte " + body.getByte(0));
          DataBufferUtils.release(body);
        } catch (IllegalReferenceCountException e) {
          System.out.println("the body was already freed");
        }
      }
    }
  }

  public static void main(String[] args) throws IOException {
    Audit audit = new Audit();
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .handle((request, response) -> request.receive().doOnNext(audit::record).then())
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      String request =
          "POST / HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: 1\r\n\r\n7";
      socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
      socket.getInputStream().readAllBytes();
    }
    server.disposeNow();
    HttpResources.disposeLoopsAndConnectionsLater(Duration.ZERO, Duration.ofSeconds(30)).block();
    audit.print();
  }
}
