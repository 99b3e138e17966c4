package dev.refscope.scan;

import dev.refscope.ledger.Life;
import dev.refscope.ledger.Lives;
import java.util.ArrayList;
import java.util.List;

/** Looks at the pinned objects: gives each survivor a record, notes what it owns, and lets go. */
final class Inspector {
  /** How many objects that have not changed one look may read again, to find a loop just closed. */
  private static final int MAX_REVISITS = 100_000;

  private final Plans plans;
  private final List<Life> lives;
  private int round;
  private boolean sawEdges;

  /** Takes the list that new records are added to. */
  Inspector(Plans plans, List<Life> lives) {
    this.plans = plans;
    this.lives = lives;
  }

  /** Whether any edge has been noted since the last call. */
  boolean takeSawEdges() {
    boolean saw = sawEdges;
    sawEdges = false;
    return saw;
  }

  void look() {
    List<Object> pinned = Lives.takePinned();
    Lives.takeNew(lives);
    // Marks of graph searches are negative.
    round = round % Integer.MAX_VALUE + 1;
    Walker walker = new Walker(plans);
    List<Life.Edge> edges = new ArrayList<>();
    int revisits = 0;
    int looked = 0;
    int stirred = pinned.size();
    for (int next = 0; next < pinned.size(); next++) {
      Object object = pinned.get(next);
      Life life = Lives.watch(object, lives);
      if (life == null || life.mark == round) {
        continue;
      }
      life.mark = round;
      life.stirred |= next < stirred;
      pinned.set(looked++, object);
      Lives.look(object, life);
      edges.clear();
      for (Walker.Owned owned : walker.ownedBy(object, life)) {
        Life target = Lives.watch(owned.target(), lives);
        if (target != null) {
          edges.add(new Life.Edge(target, owned.route()));
          if (target.mark != round && (target.isPinned() || revisits++ < MAX_REVISITS)) {
            pinned.add(owned.target());
          }
        }
      }
      life.setEdges(edges);
      sawEdges |= !edges.isEmpty();
    }
    Lives.confirm(pinned.subList(0, looked));
  }

  /** The records of the living objects that a dead one still points to as their owner. */
  List<Life> stillOwnedBy(Object dead) {
    List<Life> owned = new ArrayList<>();
    for (Walker.Owned each : new Walker(plans).ownedBy(dead, null)) {
      Life life = Lives.watch(each.target(), lives);
      if (life != null) {
        owned.add(life);
      }
    }
    return owned;
  }
}
