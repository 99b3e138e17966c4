package dev.refscope.ledger;

import dev.refscope.hooks.Word;
import java.lang.ref.PhantomReference;
import java.lang.ref.WeakReference;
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

  /** The way to the object, for its hash, while the cell is young. */
  private @Nullable WeakReference<Object> young;

  private final boolean recycled;
  private final boolean reported;

  Cell(Object object, Shape shape) {
    super(object, null);
    this.recycled = shape.recycled || shape.reusable;
    this.reported = shape.reported;
  }

  static Cell young(Object object, Shape shape) {
    Cell cell = new Cell(object, shape);
    cell.young = new WeakReference<>(object);
    return cell;
  }

  /** Returns the object, unless it is gone. */
  @Nullable Object leaveNursery() {
    Object object = young == null ? null : young.get();
    young = null;
    return object;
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
