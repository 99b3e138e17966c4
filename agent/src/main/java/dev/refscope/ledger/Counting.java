package dev.refscope.ledger;

import dev.refscope.hooks.Op;
import dev.refscope.hooks.Transitions;
import dev.refscope.hooks.Word;
import dev.refscope.site.Action;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import org.jspecify.annotations.Nullable;

/**
 * Follows the counting methods of a class that does not announce its deaths. It reads the count
 * before and after each, and trusts that over the method's name.
 */
final class Counting {
  private static final long UNTRACKED = Long.MIN_VALUE;

  private final Object object;
  private final Shape shape;
  private final Object base;
  private final long layout;

  private Counting(Object object, Shape shape) {
    this.object = object;
    this.shape = shape;
    this.base = Slots.base(object, shape);
    this.layout = Slots.layout(shape);
  }

  static long begin(Object object, Shape shape, int op, int amount, @Nullable Object holder) {
    boolean weak = op == Op.RETAIN_WEAK || op == Op.RELEASE_WEAK;
    if (!shape.hasCount(object) || (weak && shape.weakCount == null)) {
      return UNTRACKED;
    }
    long before = weak ? shape.weakCount(object) : shape.count(object);
    if ((op == Op.RELEASE || op == Op.RELEASE_WEAK) && before > 0 && amount > 0) {
      // Now, because by the end the object may be in its next life on another thread.
      new Counting(object, shape).releasing(weak, amount, holder);
    } else if (op == Op.REUSE && before <= 0) {
      new Counting(object, shape).forgetDeath();
    }
    return before;
  }

  static void end(
      Object object,
      int op,
      int amount,
      @Nullable Object holder,
      long before,
      boolean refused,
      @Nullable Throwable thrown) {
    Shape shape = Shapes.of(object.getClass());
    if (before == UNTRACKED || refused || !shape.isCounted()) {
      return;
    }
    Counting counting = new Counting(object, shape);
    switch (op) {
      case Op.RETAIN, Op.RETAIN_WEAK ->
          counting.retained(op == Op.RETAIN_WEAK, amount, holder, before, thrown);
      case Op.RELEASE, Op.RELEASE_WEAK ->
          counting.released(op == Op.RELEASE_WEAK, amount, before, thrown);
      case Op.REUSE -> counting.reused(thrown);
      default -> counting.written(before);
    }
  }

  private void releasing(boolean weak, int amount, @Nullable Object holder) {
    // A count that a use after release has raised belongs to that fault.
    if (Word.isDead(word()) && !Trails.byId(Word.state(word())).isFaulted()) {
      Births.start(object, base, layout, Action.ADOPTED);
    }
    boolean byHandle = isHandle(holder);
    take(weak ? Action.RELEASE_WEAK : byHandle ? Action.HANDLE_RELEASE : Action.RELEASE, amount);
    if (holder != null && !byHandle && !weak) {
      life().holders().released(holder);
    }
  }

  private void released(boolean weak, int amount, long before, @Nullable Throwable thrown) {
    long after = weak ? shape.weakCount(object) : shape.count(object);
    if (before <= 0 || (amount > before && (thrown != null || after < 0))) {
      if (amount > 0 && isKnown(thrown)) {
        Faults.overRelease(object, before <= 0, thrown);
      }
    } else if (!shape.isOwned(object)) {
      Ledger.died(object, base, layout);
      Faults.freeingEnded(object, thrown);
    } else if (after == before && !weak && amount > 0 && isAlone()) {
      take(Action.UNDO, amount);
    }
  }

  private void retained(
      boolean weak, int amount, @Nullable Object holder, long before, @Nullable Throwable thrown) {
    long word = word();
    if (thrown != null) {
      if (before <= 0 && (weak ? Word.isDead(word) : isKnown(thrown))) {
        Faults.useAfterRelease(object, thrown);
      }
      return;
    }
    long after = weak ? shape.weakCount(object) : shape.count(object);
    if (Word.state(word) == Word.UNBORN || Word.isDead(word)) {
      retainedOutOfLife(word, weak, before, after);
      return;
    } else if (amount <= 0 || (after == before && isAlone())) {
      return;
    }
    if (before <= 0) {
      firstOwned(weak);
    }
    boolean byHandle = isHandle(holder);
    if (holder != null && !byHandle && !weak) {
      life().holders().retained(holder, lastSite());
    }
    take(weak ? Action.RETAIN_WEAK : byHandle ? Action.HANDLE_RETAIN : Action.RETAIN, amount);
  }

  private void retainedOutOfLife(long word, boolean weak, long before, long after) {
    // A class that can revive its objects may have done so on another thread just now.
    boolean revived =
        before > 0 || (weak && shape.count(object) > 0) || (shape.reusable && !isAlone());
    if (Word.isDead(word) && !revived) {
      Faults.useAfterRelease(object, null);
    } else if (after > 0) {
      Births.start(object, base, layout, Action.ADOPTED);
    }
  }

  private void firstOwned(boolean weak) {
    Life life = Slots.life(object, base, layout);
    if (life != null && life.ended) {
      Slots.replace(object, base, layout, life.word);
    }
    if (!weak || shape.count(object) <= 0) {
      Births.owned(object, shape, base, layout);
    }
  }

  private void forgetDeath() {
    long word = word();
    if (Word.state(word) != Word.UNBORN) {
      Slots.replace(
          object,
          base,
          layout,
          Word.withState(Word.withPrevious(word, Word.state(word)), Word.UNBORN));
    }
  }

  private void reused(@Nullable Throwable thrown) {
    if (thrown == null) {
      Births.reset(object, shape);
    }
  }

  private void written(long before) {
    long after = shape.count(object);
    if (before <= 0 && after > 0) {
      Births.start(object, base, layout, Action.BORN);
    } else if (after != before && before > 0 && (after <= 0 || isAlone())) {
      take(
          after > before ? Action.RETAIN : Action.RELEASE,
          (int) Math.min(Math.abs(Math.max(after, 0) - before), Steps.MAX_AMOUNT));
      if (!shape.isOwned(object)) {
        Ledger.died(object, base, layout);
      }
    }
  }

  /** Whether a count of zero means dead. Of an object not seen before, only a refusal says so. */
  private boolean isKnown(@Nullable Throwable thrown) {
    return Word.state(word()) != Word.UNBORN || (thrown != null && shape.layout == Shape.NO_FIELDS);
  }

  /** Whether one thread has had the object, so that a count read twice can be compared. */
  private boolean isAlone() {
    Life life = Slots.life(object, base, layout);
    return (life == null || life.tallies == null)
        && Trails.byId(Word.state(word())).threads <= 1
        && Word.isOnThread(word(), Transitions.threadId());
  }

  /** The site that is calling the retain. */
  private @Nullable Step lastSite() {
    Life life = life();
    Tallies tallies = life.tallies;
    if (tallies != null) {
      Step last = Steps.find(tallies.last(Transitions.threadId()));
      return last != null && last.hasSite() ? last : null;
    }
    for (Trail at = life.trail();
        !at.isEmpty() && at.step().action() != Action.RETAIN;
        at = at.parent()) {
      if (at.step().hasSite()) {
        return at.step();
      }
    }
    return null;
  }

  private static boolean isHandle(@Nullable Object holder) {
    return holder != null && Shapes.of(holder.getClass()).isHandle();
  }

  private Life life() {
    return Slots.ensureLife(object, shape, base, layout);
  }

  private long word() {
    return Slots.realWord(object, base, layout);
  }

  private void take(Action action, int amount) {
    Ledger.take(object, base, layout, Steps.id(action, amount));
  }
}
