// An object that lives by its weak count is never destroyed, because a Wp is lost.
// expect: Leak
//   objectClass: Binder
import dev.refscope.Lifetime;
import dev.refscope.RefBase;
import dev.refscope.Sp;
import dev.refscope.Wp;

public class WeakLifetimeKeptByAPointer {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Binder extends RefBase {
    Binder() {
      extendObjectLifetime(Lifetime.WEAK);
    }
  }

  static void connect() {
    try (Sp<Binder> binder = Sp.of(new Binder())) {
      Wp<Binder> proxy = Wp.of(binder.get()); // suspect
      if (FIXED) {
        proxy.close();
      }
    }
  }

  public static void main(String[] args) {
    connect();
  }
}
