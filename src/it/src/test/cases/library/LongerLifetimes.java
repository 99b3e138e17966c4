// Objects that rest at count zero and come back, and those that never die, are all correct.
// options: interval=100ms
// expect: nothing
import dev.refscope.Block;
import dev.refscope.Lifetime;
import dev.refscope.RefBase;
import dev.refscope.Sp;
import dev.refscope.Wp;
import java.util.concurrent.CompletableFuture;

public class LongerLifetimes {
  static final class Connection extends RefBase {
    boolean reconnects = true;

    Connection(Lifetime lifetime) {
      extendObjectLifetime(lifetime);
    }

    @Override
    protected boolean onIncStrongAttempted() {
      return reconnects;
    }
  }

  static void reconnect(Wp<Connection> weak) {
    for (int i = 0; i < 20_000; i++) {
      weak.promote().close();
    }
  }

  static void use(Lifetime lifetime) {
    Connection connection = new Connection(lifetime);
    try (Wp<Connection> weak = Wp.of(connection)) {
      Sp.of(connection).close();
      CompletableFuture<Void> rival = CompletableFuture.runAsync(() -> reconnect(weak));
      reconnect(weak);
      rival.join();
      connection.reconnects = false;
      weak.promote();
    }
  }

  public static void main(String[] args) {
    for (Lifetime lifetime : Lifetime.values()) {
      use(lifetime);
      Wp.of(new Connection(lifetime)).close();
    }
    new Connection(Lifetime.FOREVER).incStrong(args);
    Sp.of(new Connection(Lifetime.FOREVER));
    Block.<Runnable>copy(() -> {}).retain();
  }
}
