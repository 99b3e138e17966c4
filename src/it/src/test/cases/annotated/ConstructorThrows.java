// An object whose constructor throws was never anyone's to release.
// expect: nothing
import dev.refscope.RefCounted;

public class ConstructorThrows {
  @RefCounted
  static class Resource {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }
  }

  static final class Port extends Resource {
    Port(int number) {
      if (number < 0) {
        throw new IllegalArgumentException("no such port");
      }
    }
  }

  public static void main(String[] args) {
    for (int number = -3; number < 3; number++) {
      try {
        new Port(number).release();
      } catch (IllegalArgumentException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
