// The half-built index vector is lost when a value is not in the dictionary.
// source: apache/arrow pull 14891
// release: org.apache.arrow:arrow-vector:10.0.1 org.apache.arrow:arrow-memory-unsafe:10.0.1
// mended: 11.0.0 11.0.0
// options: app=org.apache.arrow.vector
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: Leak
//   suspect: DictionaryEncoder\.encode\(
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryEncoder;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

public class ArrowValueNotInDictionary {
  static VarCharVector column(BufferAllocator allocator, String... values) {
    VarCharVector vector = new VarCharVector("colour", allocator);
    for (int row = 0; row < values.length; row++) {
      vector.setSafe(row, values[row].getBytes(StandardCharsets.UTF_8));
    }
    vector.setValueCount(values.length);
    return vector;
  }

  public static void main(String[] args) {
    BufferAllocator allocator = new RootAllocator();
    try (VarCharVector known = column(allocator, "red", "green")) {
      Dictionary dictionary = new Dictionary(known, new DictionaryEncoding(1, false, null));
      for (String colour : List.of("green", "mauve")) {
        try (VarCharVector values = column(allocator, "red", colour)) {
          DictionaryEncoder.encode(values, dictionary).close();
        } catch (IllegalArgumentException e) {
          System.out.println(e.getMessage());
        }
      }
    }
    System.out.println("still allocated: " + allocator.getAllocatedMemory());
  }
}
