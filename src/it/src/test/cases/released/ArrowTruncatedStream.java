// The buffer for a record batch is lost when the stream ends in the middle of it.
// source: apache/arrow ARROW-12907
// release: org.apache.arrow:arrow-vector:4.0.1 org.apache.arrow:arrow-memory-unsafe:4.0.1
// mended: 5.0.0 5.0.0
// options: app=org.apache.arrow.vector
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// newest: 20
// expect: Leak
//   suspect: MessageSerializer\.readMessageBody\(
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

public class ArrowTruncatedStream {
  static byte[] write(BufferAllocator allocator) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    IntVector ages = new IntVector("age", allocator);
    try (VectorSchemaRoot root = VectorSchemaRoot.of(ages);
        ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
      for (int row = 0; row < 100; row++) {
        ages.setSafe(row, row);
      }
      root.setRowCount(100);
      writer.writeBatch();
      writer.writeBatch();
    }
    return bytes.toByteArray();
  }

  public static void main(String[] args) throws IOException {
    BufferAllocator allocator = new RootAllocator();
    byte[] stream = write(allocator);
    try (ArrowStreamReader reader =
        new ArrowStreamReader(new ByteArrayInputStream(stream, 0, stream.length - 50), allocator)) {
      while (reader.loadNextBatch()) {
        System.out.println(reader.getVectorSchemaRoot().getRowCount() + " rows");
      }
    } catch (IOException e) {
      System.out.println(e.getMessage());
    }
    System.out.println("still allocated: " + allocator.getAllocatedMemory());
  }
}
