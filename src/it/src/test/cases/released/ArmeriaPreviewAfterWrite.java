// The server takes the preview of response content after writing it, when it may have been freed.
// source: line/armeria pull 1624
// release: com.linecorp.armeria:armeria:0.80.0
// mended: 0.81.0
// libraries: io.netty:netty-codec-http2:4.1.36.Final io.netty:netty-codec-http:4.1.36.Final
// libraries: io.netty:netty-handler:4.1.36.Final io.netty:netty-common:4.1.36.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-transport:4.1.36.Final
// flags: -Dcom.linecorp.armeria.useEpoll=false -Dcom.linecorp.armeria.useOpenSsl=false
// expect: OverRelease or UseAfterRelease
//   suspect: HttpResponseSubscriber\.write0?\(
import com.linecorp.armeria.common.CommonPools;
import com.linecorp.armeria.common.HttpHeaders;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpResponseWriter;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.server.Server;
import com.linecorp.armeria.server.ServerBuilder;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.unsafe.ByteBufHttpData;
import io.netty.buffer.ByteBufUtil;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;

public class ArmeriaPreviewAfterWrite {
  static HttpResponse forecast(ServiceRequestContext ctx) {
    HttpResponseWriter response = HttpResponse.streaming();
    response.write(HttpHeaders.of(200).contentType(MediaType.PLAIN_TEXT_UTF_8));
    Runnable finish =
        () -> {
          response.write(new ByteBufHttpData(ByteBufUtil.writeAscii(ctx.alloc(), "sunny"), false));
          response.close();
        };
    ctx.eventLoop().schedule(finish, 100, TimeUnit.MILLISECONDS);
    return response;
  }

  static void run() throws Exception {
    Server server =
        new ServerBuilder()
            .http(new InetSocketAddress("127.0.0.1", 0))
            .contentPreview(100)
            .service("/", (ctx, request) -> forecast(ctx))
            .build();
    server.start().join();
    int port = server.activePort().get().localAddress().getPort();
    try (Socket socket = new Socket("127.0.0.1", port)) {
      socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: a\r\n\r\n".getBytes());
      System.out.println(new Scanner(socket.getInputStream()).findWithinHorizon("sunny", 0));
    }
    server.stop().join();
  }

  public static void main(String[] args) throws Exception {
    run();
    CommonPools.workerGroup().shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
  }
}
