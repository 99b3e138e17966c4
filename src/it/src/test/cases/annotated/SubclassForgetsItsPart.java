// A subclass adds an owned part and frees only what it inherited. Its counting overrides call the
// base class, and count once.
// expect: Leak
//   objectClass: Blob
import dev.refscope.RefCounted;

public class SubclassForgetsItsPart {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  abstract static class Resource {
    static int open;
    private int count = 1;

    Resource() {
      open++;
    }

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        open--;
        free();
      }
    }

    void free() {}
  }

  static final class Blob extends Resource {}

  static class Mail extends Resource {
    private final Blob body = new Blob();

    @Override
    void free() {
      body.release();
    }
  }

  static final class SignedMail extends Mail {
    private final Blob signature;
    private int readers;

    SignedMail(Blob signature) { // suspect
      signature.retain();
      this.signature = signature;
    }

    @Override
    void retain() {
      readers++;
      super.retain();
    }

    @Override
    void free() { // suspect
      super.free();
      if (FIXED) {
        signature.release();
      }
    }
  }

  static Mail sign() {
    Blob signature = new Blob();
    try {
      return new SignedMail(signature);
    } finally {
      signature.release();
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 9; i++) {
      Mail mail = i % 3 == 2 ? sign() : new Mail();
      mail.retain();
      mail.release();
      mail.release();
    }
    System.out.println(Resource.open + " still open");
  }
}
