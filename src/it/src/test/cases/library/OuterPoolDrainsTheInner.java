// Leaving an inner pool to the outer one, and autoreleasing during a drain, are both allowed.
// expect: nothing
import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;

public class OuterPoolDrainsTheInner {
  static final class Node extends RefObject {
    private final Node child;

    Node(int depth) {
      child = depth == 0 ? null : new Node(depth - 1);
    }

    @Override
    protected void dealloc() {
      if (child != null) {
        child.autorelease();
      }
    }
  }

  static void parse() {
    AutoreleasePool.push();
    new Node(100).autorelease();
  }

  public static void main(String[] args) throws InterruptedException {
    Thread parser = new Thread(() -> AutoreleasePool.run(OuterPoolDrainsTheInner::parse));
    parser.start();
    parser.join();
  }
}
