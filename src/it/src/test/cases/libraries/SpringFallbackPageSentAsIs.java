// A server renders each page into a new buffer, which sending consumes. When rendering fails it
// sends its cached maintenance page, and so gives away the cache's only count.
// libraries: reactor-spring
// expect: OverRelease or UseAfterRelease
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.IllegalReferenceCountException;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.buffer.NettyDataBuffer;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

public class SpringFallbackPageSentAsIs {
  record Page(int status, NettyDataBuffer body) {}

  static final class Templates {
    final NettyDataBufferFactory factory = new NettyDataBufferFactory(ByteBufAllocator.DEFAULT);

    NettyDataBuffer render(String text) {
      if (text.contains("broken")) {
        throw new IllegalArgumentException("no such template");
      }
      return factory.allocateBuffer(64).write(text.getBytes(US_ASCII));
    }
  }

  static final class StaticPages {
    final Map<String, NettyDataBuffer> byName = new ConcurrentHashMap<>();

    void close() {
      byName.values().forEach(NettyDataBuffer::release);
      byName.clear();
    }
  }

  static class Site {
    final Templates templates = new Templates();
    final StaticPages statics = new StaticPages();

    Mono<Page> page(String path) {
      return Mono.fromCallable(() -> new Page(200, templates.render("page " + path)))
          .onErrorResume(failure -> Mono.just(fallback()));
    }

    Page fallback() { // suspect
      return new Page(503, statics.byName.get("maintenance"));
    }
  }

  static final class SharingSite extends Site {
    @Override
    Page fallback() {
      ByteBuf cached = statics.byName.get("maintenance").getNativeBuffer();
      return new Page(503, templates.factory.wrap(cached.retainedDuplicate()));
    }
  }

  record Endpoint(Site site) {
    Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
      return site.page(request.uri()).flatMap(page -> send(page, response));
    }

    Mono<Void> send(Page page, HttpServerResponse response) {
      return response.status(page.status()).send(Mono.just(page.body().getNativeBuffer())).then();
    }
  }

  static String get(int port, String path) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", port)) {
      String request = "GET " + path + " HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(US_ASCII));
      return new String(socket.getInputStream().readAllBytes(), US_ASCII).substring(9, 12);
    }
  }

  public static void main(String[] args) throws IOException {
    Site site = Boolean.getBoolean("fixed") ? new SharingSite() : new Site();
    site.statics.byName.put("maintenance", site.templates.render("back soon"));
    DisposableServer server =
        HttpServer.create().host("127.0.0.1").handle(new Endpoint(site)::handle).bindNow();
    List<String> statuses = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      statuses.add(get(server.port(), i == 9 ? "/broken" : "/item/" + i));
    }
    System.out.println(statuses);
    server.disposeNow();
    HttpResources.disposeLoopsAndConnectionsLater(Duration.ZERO, Duration.ofSeconds(30)).block();
    try {
      site.statics.close();
    } catch (IllegalReferenceCountException e) {
      System.out.println("caught " + e);
    }
  }
}
