package dev.refscope.ledger;

import java.lang.ref.PhantomReference;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's fields for an object whose class was loaded before the agent. It is a phantom, and
 * not a weak reference, so that a release by a finalizer still finds it.
 */
final class Cell extends PhantomReference<Object> {
  static final long LAYOUT = Slots.layout(Cell.class, "word", "life");

  final int hash;

  // Reached through LAYOUT.
  long word;
  @Nullable Object life;

  Cell(Object object, int hash) {
    super(object, null);
    this.hash = hash;
  }
}
