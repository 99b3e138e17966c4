// Encoding a list whose element is not in the dictionary loses the half-built result.
// source: apache/arrow pull 14910
// release: org.apache.arrow:arrow-vector:10.0.1 org.apache.arrow:arrow-memory-unsafe:10.0.1
// mended: 11.0.0 11.0.0
// options: app=org.apache.arrow.vector
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: Leak
//   suspect: ListSubfieldEncoder\.encodeListSubField
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.ListSubfieldEncoder;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

public class ArrowListNotInDictionary {
  static ListVector listOf(BufferAllocator allocator, int value) {
    ListVector list = ListVector.empty("list", allocator);
    UnionListWriter writer = list.getWriter();
    writer.allocate();
    writer.startList();
    writer.writeInt(value);
    writer.endList();
    writer.setValueCount(1);
    list.setValueCount(1);
    return list;
  }

  public static void main(String[] args) {
    BufferAllocator allocator = new RootAllocator();
    try (ListVector known = listOf(allocator, 1);
        ListVector values = listOf(allocator, 2)) {
      Dictionary dictionary = new Dictionary(known, new DictionaryEncoding(1, false, null));
      new ListSubfieldEncoder(dictionary, allocator).encodeListSubField(values).close();
    } catch (IllegalArgumentException e) {
      System.out.println("rejected: " + e.getMessage());
    }
    System.out.println(allocator.getAllocatedMemory() + " bytes in use");
  }
}
