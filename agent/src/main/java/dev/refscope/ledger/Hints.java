package dev.refscope.ledger;

import dev.refscope.hooks.Bridge;
import dev.refscope.hooks.Counted;
import dev.refscope.hooks.Hop;
import dev.refscope.hooks.Shortcut;
import dev.refscope.hooks.Shortcuts;
import dev.refscope.site.Steps;
import org.jspecify.annotations.Nullable;

/**
 * Teaches the hooks their fast paths. {@link Bridge} defines this class, linked to the copies in
 * {@code java.lang}, so only {@link LedgerHooks} may name it.
 */
final class Hints {
  private Hints() {}

  /** The way from the first counted value that a site sees to that value's word. */
  static void learnSite(Object value, int site) {
    Hop[] views = new Hop[Shortcut.MAX_VIEWS];
    Object at = value;
    for (int depth = 0; at != null && Steps.find(site) != null; depth++) {
      Shape shape = Shapes.of(at.getClass());
      if (shape.layout != Shape.FORWARDS) {
        if (shape.isCounted()) {
          Shortcuts.setSite(site, through(views, shape));
        }
        return;
      }
      FieldPath path = shape.forwards[0];
      if (shape.forwards.length > 1 || path.directOffset() == 0 || depth == views.length) {
        Shortcuts.setSite(site, Shortcut.NONE);
        return;
      }
      views[depth] = Hop.of(at.getClass(), (int) path.directOffset());
      at = path.object(at);
    }
  }

  private static Shortcut through(Hop[] views, Shape shape) {
    Counted counted = learnCounter(shape);
    Class<?> root = shape.root.get();
    return counted == null || root == null
        ? Shortcut.NONE
        : new Shortcut(views[0], views[1], views[2], Hop.of(root, 0), counted);
  }

  /** Null for a class that is not counted, or came after the ids had run out. */
  static @Nullable Counted learnCounter(Shape shape) {
    if (shape.counter != 0 && Shortcuts.ofCounter(shape.counter) == null) {
      long layout = Slots.layout(shape);
      Shortcuts.setCounter(
          shape.counter,
          new Counted(
              (int) layout,
              (int) (layout >>> 32),
              (int) (shape.plainCount >>> 32),
              (int) shape.plainCount,
              shape.layout > 0 ? null : Cells.RECENT,
              Table.ALL,
              Table.USUAL));
    }
    return Shortcuts.ofCounter(shape.counter);
  }
}
