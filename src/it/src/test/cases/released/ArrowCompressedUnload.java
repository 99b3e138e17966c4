// Unloading through a codec closes buffers that the vectors still own, and loses the new ones.
// source: apache/arrow pull 15223
// release: org.apache.arrow:arrow-compression:11.0.0 org.apache.arrow:arrow-vector:11.0.0
// release: org.apache.arrow:arrow-memory-unsafe:11.0.0
// mended: 12.0.0 12.0.0 12.0.0
// options: app=org.apache.arrow.vector,app=org.apache.arrow.compression
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// newest: 20
// expect: OverRelease or UseAfterRelease
//   suspect: VectorUnloader\.(appendNodes|getRecordBatch)\(
// expect: Leak
//   suspect: VectorUnloader\.(appendNodes|getRecordBatch)\(
import org.apache.arrow.compression.Lz4CompressionCodec;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

public class ArrowCompressedUnload {
  public static void main(String[] args) {
    BufferAllocator allocator = new RootAllocator();
    IntVector scores = new IntVector("score", allocator);
    try (VectorSchemaRoot root = VectorSchemaRoot.of(scores)) {
      for (int row = 0; row < 100; row++) {
        scores.setSafe(row, row % 3);
      }
      root.setRowCount(100);
      VectorUnloader unloader = new VectorUnloader(root, true, new Lz4CompressionCodec(), true);
      try (ArrowRecordBatch batch = unloader.getRecordBatch()) {
        System.out.println("compressed to " + batch.computeBodyLength() + " bytes");
      }
    } catch (RuntimeException e) {
      System.out.println("failed: " + e);
    }
    System.out.println("still allocated: " + allocator.getAllocatedMemory());
  }
}
