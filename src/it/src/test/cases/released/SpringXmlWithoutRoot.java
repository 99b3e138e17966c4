// The XML encoder loses its output buffer when a value cannot be marshalled.
// source: spring-projects/spring-framework commit 611019b73ca
// release: org.springframework:spring-web:5.1.1.RELEASE
// mended: 5.1.2.RELEASE
// libraries: io.projectreactor:reactor-core:3.2.2.RELEASE io.netty:netty-buffer:4.1.54.Final
// libraries: org.glassfish.jaxb:jaxb-runtime:2.3.9
// expect: Leak
//   suspect: Jaxb2XmlEncoder\.encode\(
import io.netty.buffer.PooledByteBufAllocator;
import java.util.Map;
import javax.xml.bind.annotation.XmlRootElement;
import javax.xml.bind.annotation.XmlType;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.MediaType;
import org.springframework.http.codec.xml.Jaxb2XmlEncoder;
import reactor.core.publisher.Mono;

public class SpringXmlWithoutRoot {
  @XmlRootElement
  public static class Order {}

  @XmlType
  public static class Line {}

  static void encode(Object value) {
    new Jaxb2XmlEncoder()
        .encode(
            Mono.just(value),
            new NettyDataBufferFactory(PooledByteBufAllocator.DEFAULT),
            ResolvableType.forInstance(value),
            MediaType.APPLICATION_XML,
            Map.of())
        .subscribe(
            DataBufferUtils::release, error -> System.out.println("failed: " + error.getMessage()));
  }

  public static void main(String[] args) {
    encode(new Order());
    encode(new Line());
  }
}
