// A form field that passes its size limit rejects the chunk that it was given to own.
// source: netty/netty pull 11621
// release: io.netty:netty-codec-http:4.1.67.Final
// mended: 4.1.68.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: MemoryAttribute\.addContent\(
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.handler.codec.http.multipart.MemoryAttribute;
import java.io.IOException;

public class OversizedFormField {
  public static void main(String[] args) {
    MemoryAttribute comment = new MemoryAttribute("comment");
    comment.setMaxSize(100);
    try {
      for (int chunk = 0; chunk < 3; chunk++) {
        comment.addContent(PooledByteBufAllocator.DEFAULT.directBuffer().writeZero(40), chunk == 2);
      }
    } catch (IOException e) {
      System.out.println("rejected: " + e.getMessage());
    } finally {
      comment.release();
    }
  }
}
