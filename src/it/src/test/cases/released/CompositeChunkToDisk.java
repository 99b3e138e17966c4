// An upload that goes to disk copies each composite chunk, and never releases the copy.
// source: netty/netty pull 10360
// release: io.netty:netty-codec-http:4.1.50.Final
// mended: 4.1.51.Final
// options: app=io.netty.handler.codec
// expect: Leak
//   suspect: AbstractDiskHttpData\.addContent\(
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.handler.codec.http.multipart.DiskFileUpload;
import java.io.IOException;

public class CompositeChunkToDisk {
  public static void main(String[] args) throws IOException {
    ByteBufAllocator allocator = PooledByteBufAllocator.DEFAULT;
    DiskFileUpload upload = new DiskFileUpload("scan", "scan.png", "image/png", null, null, 0);
    upload.addContent(allocator.directBuffer().writeZero(64), false);
    upload.addContent(
        allocator
            .compositeDirectBuffer()
            .addComponent(true, allocator.directBuffer().writeZero(64))
            .addComponent(true, allocator.directBuffer().writeZero(64)),
        true);
    System.out.println("stored " + upload.length() + " bytes");
    upload.release();
  }
}
