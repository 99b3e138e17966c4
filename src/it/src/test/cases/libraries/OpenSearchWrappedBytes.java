// Bytes that are merely wrapped have a count that frees nothing, and that nobody releases.
// libraries: org.opensearch:opensearch:2.19.6
// expect: nothing
import org.opensearch.common.bytes.ReleasableBytesReference;
import org.opensearch.core.common.bytes.BytesArray;

public class OpenSearchWrappedBytes {
  public static void main(String[] args) {
    for (int i = 1; i < 5; i++) {
      System.out.println(ReleasableBytesReference.wrap(new BytesArray(new byte[i])).length());
    }
  }
}
