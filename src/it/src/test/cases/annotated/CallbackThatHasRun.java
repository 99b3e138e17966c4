// The callback stays in its field after it has released its count, in an object that lives on.
// options: interval=50ms
// expect: nothing
import dev.refscope.RefCounted;

public class CallbackThatHasRun {
  @RefCounted
  static final class Upload {
    private Runnable onDone;
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }

    void start() {
      retain();
      onDone = () -> release();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Upload upload = new Upload();
    upload.start();
    upload.onDone.run();
    Thread.sleep(1500);
    upload.release();
  }
}
