// The annotated class inherits its count from a plain class that was loaded, and used, before it.
// Other subclasses of that class stay untracked.
// expect: Leak
//   objectClass: Session
//   objects: ^1$
import dev.refscope.RefCounted;

public class CountInAPlainBaseClass {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static class Shared {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }
  }

  static final class Ticket extends Shared {}

  @RefCounted
  static final class Session extends Shared {}

  static final class Server {
    static void serve(boolean rejected) {
      new Ticket();
      Session session = new Session();
      if (rejected && !FIXED) {
        return; // suspect
      }
      session.release();
    }
  }

  public static void main(String[] args) {
    new Ticket();
    for (int i = 0; i < 10; i++) {
      Server.serve(i == 0);
    }
  }
}
