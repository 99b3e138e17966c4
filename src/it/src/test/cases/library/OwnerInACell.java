// An object is put in a cell that its own block captures. The cure has the block clear the cell.
// expect: RetainCycle
//   leaked: true
//   cycle: (?s)(?=.*onDone)(?=.*pending)(?=.*value)
import dev.refscope.Block;
import dev.refscope.ByRef;
import dev.refscope.RefObject;

public class OwnerInACell {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Request extends RefObject {
    Block<Runnable> onDone;

    @Override
    protected void dealloc() {
      onDone.release();
    }
  }

  static void finish(ByRef<Request> pending) {
    if (FIXED) {
      pending.set(null);
    }
  }

  static void send() {
    Request request = new Request();
    try (ByRef<Request> pending = ByRef.of(request)) { // suspect
      request.onDone = Block.copy(() -> finish(pending));
    }
    request.onDone.get().run();
    request.release();
  }

  public static void main(String[] args) {
    send();
  }
}
