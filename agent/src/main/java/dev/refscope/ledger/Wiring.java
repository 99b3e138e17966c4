package dev.refscope.ledger;

import dev.refscope.profile.Catalogs;
import dev.refscope.site.Counters;
import dev.refscope.site.Notices;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger needs from outside. The ledger is static, so that the JIT sees its tables as
 * constants; each start of the agent has a class loader, and so a ledger, of its own.
 *
 * @param catchUp weaves a class's superclass if that keeps its count and was loaded too early
 * @param wakeScanner asks for an early look at the slots and the faults
 * @param late whether objects and pools may be older than the agent
 */
public record Wiring(
    Catalogs catalogs,
    Counters counters,
    Notices notices,
    Consumer<Class<?>> catchUp,
    Runnable wakeScanner,
    boolean late) {
  private static volatile @Nullable Wiring installed;

  /** Must come before any hook is connected. */
  public void install() {
    installed = this;
  }

  /** The right to define {@code LedgerHooks} in this package. */
  public static MethodHandles.Lookup lookup() {
    return MethodHandles.lookup();
  }

  static Wiring get() {
    return Objects.requireNonNull(installed);
  }
}
