// A promotion is tested and dropped, on an object that stays reachable to the end.
// expect: Leak
//   objectClass: Display
import dev.refscope.RefBase;
import dev.refscope.Sp;
import dev.refscope.Wp;

public class PromotionNotClosed {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Display extends RefBase {}

  static final Sp<Display> MAIN = Sp.of(new Display());

  static boolean isConnected(Wp<Display> display) {
    Sp<Display> promoted = display.promote(); // suspect
    boolean connected = !promoted.isEmpty();
    if (FIXED) {
      promoted.close();
    }
    return connected;
  }

  public static void main(String[] args) {
    try (Wp<Display> weak = Wp.of(MAIN.get())) {
      for (int i = 0; i < 20; i++) {
        isConnected(weak);
      }
    }
  }
}
