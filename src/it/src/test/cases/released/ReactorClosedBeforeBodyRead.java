// A request body that nobody has subscribed to stays in the inbound queue when the channel closes.
// source: reactor/reactor-netty issue 630
// release: io.projectreactor.netty:reactor-netty:0.8.5.RELEASE
// mended: 0.8.6.RELEASE
// libraries: io.netty:netty-codec-http2:4.1.36.Final io.netty:netty-codec-http:4.1.36.Final
// libraries: io.netty:netty-handler:4.1.36.Final io.netty:netty-common:4.1.36.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-transport:4.1.36.Final
// misblamed: the queue where it stays is named, and the fix has that queue discarded
// expect: Leak
//   suspect: ChannelOperations\.onInboundClose\(
import java.net.Socket;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.LoopResources;

public class ReactorClosedBeforeBodyRead {
  static void run() throws Exception {
    LoopResources loops = LoopResources.create("server", 1, true);
    DisposableServer server =
        HttpServer.create()
            .host("127.0.0.1")
            .tcpConfiguration(tcp -> tcp.runOn(loops, false))
            .handle(
                (request, response) -> {
                  request.withConnection(c -> c.onReadIdle(100, () -> c.channel().close()));
                  // The body is to be read after a slow check, which outlasts the idle limit.
                  return Mono.never().then(request.receive().then());
                })
            .bindNow();
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      String request = "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\nhello";
      socket.getOutputStream().write(request.getBytes());
      socket.setSoTimeout(3000);
      System.out.println("closed: " + (socket.getInputStream().read() < 0));
    }
    server.disposeNow();
    loops.dispose();
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
