// Arrow 0.15 keeps its buffer class in Netty's package.
// libraries: org.apache.arrow:arrow-memory:0.15.1
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
// --add-opens=java.base/jdk.internal.misc=ALL-UNNAMED -Dio.netty.tryReflectionSetAccessible=true
// newest: 17
// expect: OverRelease
import io.netty.buffer.ArrowBuf;
import org.apache.arrow.memory.RootAllocator;

public class ArrowBufInNettysPackage {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  public static void main(String[] args) {
    RootAllocator allocator = new RootAllocator(1 << 26);
    for (int i = 0; i < 5; i++) {
      ArrowBuf buffer = allocator.buffer(64);
      buffer.close();
      try {
        if (i == 3 && !FIXED) {
          buffer.close(); // suspect
        }
      } catch (IllegalStateException refused) {
        System.out.println(refused.getMessage());
      }
    }
  }
}
