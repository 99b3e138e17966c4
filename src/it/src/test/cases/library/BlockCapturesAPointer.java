// A block copies the Sp that it captures, and so owns its own owner. The cure captures a Wp.
// expect: RetainCycle
//   leaked: true
//   cycle: (?s)(?=.*onFire)(?=.*strongSelf)
import dev.refscope.Block;
import dev.refscope.RefBase;
import dev.refscope.Sp;
import dev.refscope.Wp;

public class BlockCapturesAPointer {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Alarm extends RefBase {
    Block<Runnable> onFire;

    void arm() {
      try (Sp<Alarm> strongSelf = Sp.of(this);
          Wp<Alarm> weakSelf = Wp.of(this)) {
        if (FIXED) {
          onFire = Block.copy(() -> weakSelf.promote().close());
        } else {
          onFire = Block.copy(() -> strongSelf.get().strongCount()); // suspect
        }
      }
    }

    @Override
    protected void onDestroy() {
      onFire.release();
    }
  }

  public static void main(String[] args) {
    try (Sp<Alarm> alarm = Sp.of(new Alarm())) {
      alarm.get().arm();
      alarm.get().onFire.get().run();
    }
  }
}
