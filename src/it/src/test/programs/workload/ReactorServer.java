package workload;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/**
 * A correct Reactor Netty echo server. A line of input stops it.
 *
 * <p>It avoids {@code aggregate()}, which releases its parts twice if the connection fails.
 */
public final class ReactorServer {
  public static void main(String[] args) throws IOException {
    DisposableServer server =
        HttpServer.create()
            .bindAddress(() -> new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .route(
                routes ->
                    routes
                        .post(
                            "/echo",
                            (request, response) -> response.send(request.receive().retain()))
                        .post(
                            "/later",
                            (request, response) ->
                                response.sendByteArray(
                                    request
                                        .receive()
                                        .asByteArray()
                                        .delayUntil(body -> Mono.delay(Duration.ZERO)))))
            .bindNow();
    System.out.println("port " + server.port());
    System.in.read();
    server.disposeNow();
  }
}
