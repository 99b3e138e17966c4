// Key material shares the count of its private key without adding to it, so releasing a context
// frees a key that its owner still holds.
// source: netty/netty commit c8ff76ba91
// release: io.netty:netty-handler:4.1.35.Final
// mended: 4.1.36.Final
// libraries: io.netty:netty-tcnative-boringssl-static:2.0.25.Final
// options: app=io.netty.handler
// expect: OverRelease or UseAfterRelease
//   suspect: OpenSslPrivateKey(\$OpenSslPrivateKeyMaterial)?\.
import io.netty.handler.ssl.OpenSslX509KeyManagerFactory;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.util.IllegalReferenceCountException;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.PrivateKey;
import javax.net.ssl.X509KeyManager;

public class ContextFreesKeylessKey {
  static final String CERTIFICATE =
      """
      -----BEGIN CERTIFICATE-----
      MIIBEzCBuwIUI+FkvXUvQjZh6haRGoWh5DtRRLMwCgYIKoZIzj0EAwIwDDEKMAgG
      A1UEAwwBdDAgFw0yNzAxMDIxNzAxNTlaGA8yMTI2MTIwOTE3MDE1OVowDDEKMAgG
      A1UEAwwBdDBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABE9eRadIBwobBFDXS0Fe
      J0DLraGViWAiCajYJ2BTQJYoppI7Mfat6biL8xDVN/X+42e0hib6c6KdrVEV9Uvh
      644wCgYIKoZIzj0EAwIDRwAwRAIgMbajAyyhf3HlnnWuZ8cxYYmxIhA/T/FBQvvu
      CRd1amsCIC47ElgvONQY2whS2pARM5znI1gos8IGcEDuBYC7aGEA
      -----END CERTIFICATE-----
      """;

  public static void main(String[] args) throws Exception {
    InputStream pem = new ByteArrayInputStream(CERTIFICATE.getBytes(StandardCharsets.US_ASCII));
    OpenSslX509KeyManagerFactory keys = OpenSslX509KeyManagerFactory.newKeyless(pem);
    PrivateKey key = ((X509KeyManager) keys.getKeyManagers()[0]).getPrivateKey("key");
    SslContext context =
        SslContextBuilder.forServer(keys).sslProvider(SslProvider.OPENSSL_REFCNT).build();
    ReferenceCountUtil.release(context);
    try {
      ReferenceCountUtil.release(key);
    } catch (IllegalReferenceCountException e) {
      System.out.println("the key was already freed");
    }
  }
}
