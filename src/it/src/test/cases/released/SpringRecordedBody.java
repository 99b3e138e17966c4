// WebTestClient drains a body that nobody has read in order to record it, and does not release its
// buffers.
// source: spring-projects/spring-framework commit be68a777b64
// release: org.springframework:spring-test:6.2.15
// mended: 6.2.16
// libraries: org.springframework:spring-webflux:6.2.15 org.springframework:spring-context:6.2.15
// libraries: io.netty:netty-buffer:4.1.114.Final
// expect: Leak
//   suspect: WiretapConnector\$WiretapRecorder\.(lambda\$)?getContent
import io.netty.buffer.PooledByteBufAllocator;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.client.reactive.ClientHttpConnector;
import org.springframework.mock.http.client.reactive.MockClientHttpRequest;
import org.springframework.mock.http.client.reactive.MockClientHttpResponse;
import org.springframework.test.web.reactive.server.WebTestClient;
import reactor.core.publisher.Flux;

public class SpringRecordedBody {
  static void download() {
    NettyDataBufferFactory factory = new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT);
    MockClientHttpResponse response = new MockClientHttpResponse(200);
    response.setBody(Flux.range(0, 2).map(i -> factory.allocateBuffer(64).write(new byte[64])));
    ClientHttpConnector connector =
        (method, uri, send) ->
            send.apply(new MockClientHttpRequest(method, uri)).thenReturn(response);
    byte[] content =
        WebTestClient.bindToServer(connector)
            .build()
            .get()
            .uri("/report")
            .exchange()
            .returnResult(byte[].class)
            .getResponseBodyContent();
    System.out.println(content.length + " bytes");
  }

  public static void main(String[] args) {
    download();
  }
}
