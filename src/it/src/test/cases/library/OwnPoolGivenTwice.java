// An object goes into a program's own pool twice. The line that did so is named, not the drain.
// expect: OverRelease
//   objectClass: Mat
import dev.refscope.Autorelease;
import dev.refscope.PoolPop;
import dev.refscope.PoolPush;
import dev.refscope.RefCounted;
import java.util.ArrayDeque;
import java.util.Deque;

public class OwnPoolGivenTwice {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final Deque<Mat> PENDING = new ArrayDeque<>();

  record Mark(int size) {}

  @RefCounted
  static final class Mat {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      if (count == 0) {
        throw new IllegalStateException("already released");
      }
      count--;
    }

    @Autorelease
    Mat later() {
      PENDING.push(this);
      return this;
    }
  }

  @PoolPush
  static Mark mark() {
    return new Mark(PENDING.size());
  }

  @PoolPop
  static void rewind(Mark mark) {
    while (PENDING.size() > mark.size()) {
      PENDING.pop().release();
    }
  }

  static Mat zeros() {
    return new Mat().later();
  }

  static void sharpen(Mat mat) {
    if (FIXED) {
      mat.retain();
    }
    mat.later(); // suspect
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      Mark mark = mark();
      Mat mat = zeros();
      if (i == 9) {
        sharpen(mat);
      }
      try {
        rewind(mark);
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
