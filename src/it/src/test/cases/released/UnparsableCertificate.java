// A certificate that cannot be parsed has its buffer freed by the stream that read it, and again by
// the clean-up.
// source: netty/netty pull 8457
// release: io.netty:netty-handler:4.1.31.Final
// mended: 4.1.32.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// options: app=io.netty.handler
// expect: OverRelease
//   suspect: SslContext\.getCertificatesFromBuffers\(
import io.netty.handler.ssl.SslContextBuilder;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;

public class UnparsableCertificate {
  public static void main(String[] args) {
    String pem =
        "-----BEGIN CERTIFICATE-----\nbm90IGEgY2VydGlmaWNhdGU=\n-----END CERTIFICATE-----\n";
    try {
      SslContextBuilder.forClient()
          .trustManager(new ByteArrayInputStream(pem.getBytes(StandardCharsets.US_ASCII)));
    } catch (IllegalArgumentException e) {
      System.out.println("refused: " + e.getCause());
    }
  }
}
