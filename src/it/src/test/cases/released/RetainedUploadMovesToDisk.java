// An upload that moves from memory to disk starts its count again at one, so the extra holders'
// references vanish.
// source: netty/netty pull 12650
// release: io.netty:netty-codec-http:4.1.79.Final
// mended: 4.1.80.Final
// options: app=io.netty.handler
// misblamed: the retain went to the object that this one replaced
// expect: OverRelease or UseAfterRelease
//   suspect: MixedFileUpload\.
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.codec.http.multipart.FileUpload;
import io.netty.handler.codec.http.multipart.MixedFileUpload;
import io.netty.util.IllegalReferenceCountException;
import java.io.IOException;

public class RetainedUploadMovesToDisk {
  public static void main(String[] args) throws IOException {
    FileUpload upload = new MixedFileUpload("photo", "a.png", "image/png", "binary", null, 0, 64);
    upload.addContent(ByteBufAllocator.DEFAULT.directBuffer().writeZero(40), false);
    FileUpload watched = upload.retain();
    upload.addContent(ByteBufAllocator.DEFAULT.directBuffer().writeZero(40), true);
    System.out.println("holders: 2, count: " + upload.refCnt());
    upload.release();
    try {
      watched.release();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the upload was already freed");
    }
  }
}
