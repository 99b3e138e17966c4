// A getter autoreleases a count that it never took. The exception comes much later, in the drain.
// expect: OverRelease
//   objectClass: Title
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;

public class BorrowedObjectAutoreleased {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Title extends RefObject {}

  static final class Document extends RefObject {
    private final Title title = new Title();

    Title title() {
      if (FIXED) {
        title.retain();
      }
      title.autorelease(); // suspect
      return title;
    }

    @Override
    protected void dealloc() {
      title.release();
    }
  }

  static void open(boolean showTitle) {
    Document document = new Document();
    if (showTitle) {
      document.title();
    }
    document.release();
  }

  public static void main(String[] args) {
    for (int i = 0; i < 20; i++) {
      AutoreleasePool pool = AutoreleasePool.push();
      open(i == 15);
      try {
        pool.close();
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
