// Wrapping a Jetty chunk adds a count that releasing the wrapper does not give back.
// source: spring-projects/spring-framework issue 35319
// release: org.springframework:spring-core:6.2.10
// mended: 6.2.11
// libraries: org.eclipse.jetty:jetty-io:12.0.25 org.slf4j:slf4j-nop:2.0.17
// libraries: io.projectreactor:reactor-core:3.7.11
// expect: Leak
//   suspect: JettyDataBuffer\.<init>
import java.nio.charset.StandardCharsets;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.RetainableByteBuffer;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.JettyDataBufferFactory;

public class SpringJettyChunk {
  public static void main(String[] args) {
    ArrayByteBufferPool pool = new ArrayByteBufferPool();
    RetainableByteBuffer pooled = pool.acquire(1024, true);
    pooled.getByteBuffer().clear().put("body".getBytes(StandardCharsets.UTF_8)).flip();
    DataBuffer body =
        new JettyDataBufferFactory()
            .wrap(Content.Chunk.asChunk(pooled.getByteBuffer(), true, pooled));
    System.out.println(body.toString(StandardCharsets.UTF_8));
    DataBufferUtils.release(body);
    System.out.println("back in the pool: " + pool.getAvailableDirectByteBufferCount());
  }
}
