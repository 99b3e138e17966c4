// Arrow's memory comes from a Netty buffer, and one leak is still one finding.
// libraries: org.apache.arrow:arrow-memory-netty:19.0.0 org.slf4j:slf4j-nop:2.0.17
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED -Dio.netty.tryReflectionSetAccessible=true
// flags: -Dio.netty.noUnsafe=false
// expect: Leak
//   objectClass: BufferLedger
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

public class ArrowOnNetty {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static void fill(BufferAllocator allocator, int rows) {
    ArrowBuf page = allocator.buffer(1024);
    if (rows == 0 && !FIXED) {
      return; // suspect
    }
    page.close();
  }

  public static void main(String[] args) {
    BufferAllocator allocator = new RootAllocator();
    for (int rows = 0; rows < 4; rows++) {
      fill(allocator, rows);
    }
  }
}
