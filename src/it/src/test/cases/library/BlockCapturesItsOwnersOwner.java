// A button's block captures the dialog that owns the button. The cure releases the block first.
// expect: RetainCycle
//   leaked: true
//   cycle: (?s)(?=.*button)(?=.*onClick)(?=.*dialog)
import dev.refscope.Block;
import dev.refscope.RefObject;

public class BlockCapturesItsOwnersOwner {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Button extends RefObject {
    Block<Runnable> onClick;

    void disconnect() {
      if (onClick != null) {
        onClick.release();
        onClick = null;
      }
    }

    @Override
    protected void dealloc() {
      disconnect();
    }
  }

  static final class Dialog extends RefObject {
    final Button button = new Button();
    boolean accepted;

    @Override
    protected void dealloc() {
      button.release();
    }
  }

  static void ask() {
    Dialog dialog = new Dialog();
    dialog.button.onClick = Block.copy(() -> dialog.accepted = true); // suspect
    dialog.button.onClick.get().run();
    if (FIXED) {
      dialog.button.disconnect();
    }
    dialog.release();
  }

  public static void main(String[] args) {
    ask();
  }
}
