// The PROXY protocol header of each connection is read for its address and not released.
// source: reactor/reactor-netty commit 1063e70cd
// release: io.projectreactor.netty:reactor-netty:0.8.11.RELEASE
// mended: 0.8.12.RELEASE
// libraries: io.netty:netty-codec-haproxy:4.1.39.Final
// expect: Leak
//   suspect: HAProxyMessageReader\.channelRead\(
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;

public class ReactorProxyHeader {
  /** Version 2, TCP over IPv4 on loopback, and one extension: the protocol "h1". */
  static final String HEADER =
      "0d0a0d0a000d0a515549540a" + "21110011" + "7f0000017f0000011f900050" + "0100026831";

  public static void main(String[] args) throws IOException {
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .proxyProtocol(true)
            .handle((request, response) -> response.sendString(Mono.just("hello")))
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket.getOutputStream().write(HexFormat.of().parseHex(HEADER));
      socket
          .getOutputStream()
          .write(
              "GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"
                  .getBytes(StandardCharsets.US_ASCII));
      System.out.println(socket.getInputStream().readAllBytes().length + " bytes came back");
    }
    server.disposeNow();
    HttpResources.disposeLoopsAndConnectionsLater().block();
  }
}
