package dev.refscope.ledger;

import dev.refscope.hooks.Word;
import java.lang.ref.PhantomReference;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's fields for an object whose class was loaded before the agent. It is a phantom, and
 * not a weak reference, so that a release by a finalizer still finds it.
 */
final class Cell extends PhantomReference<Object> {
  static final long LAYOUT = Slots.layout(Cell.class, "word", "life");

  /** The object's identity hash; 0 while the cell is only in a {@link Nursery}. */
  int hash;

  // Reached through LAYOUT.
  long word;
  @Nullable Object life;

  /** Whether it is in its segment's table. */
  boolean filed;

  private final boolean recycled;
  private final boolean reported;

  Cell(Object object, Shape shape) {
    super(object, null);
    this.recycled = shape.recycled || shape.reusable;
    this.reported = shape.reported;
  }

  /** Whether the object is alive, or may live again. */
  boolean mayGoOn() {
    return recycled || !Word.isDead(word);
  }

  /** Whether more depends on it than the history of an over-release. */
  boolean isNeeded() {
    return !refersTo(null) && (life != null || recycled || (reported && !Word.isDead(word)));
  }
}
