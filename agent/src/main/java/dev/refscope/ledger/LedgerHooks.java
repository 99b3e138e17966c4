package dev.refscope.ledger;

import dev.refscope.hooks.Hooks;
import dev.refscope.hooks.Op;
import dev.refscope.hooks.Shortcuts;
import dev.refscope.site.Action;
import dev.refscope.site.Steps;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends each hook to the ledger. {@link Bridge} defines this class, linked to the copy of {@link
 * Hooks} in {@code java.lang}, so no other class may name it.
 */
public final class LedgerHooks extends Hooks implements BooleanSupplier {

  /** Whether a hook has failed since the last call. */
  @Override
  public boolean getAsBoolean() {
    boolean lost = lostStep;
    if (lost) {
      lostStep = false;
    }
    return lost;
  }

  @Override
  protected void onStep(Object value, int site) {
    if (Shortcuts.ofSite(site) == null) {
      Hints.learnSite(value, site);
    }
    Ledger.step(value, site);
  }

  @Override
  protected void onBorn(Object object) {
    Shape shape = Shapes.of(object.getClass());
    if (shape.hasCount(object) && !shape.recycled) {
      Births.constructed(object, shape);
    }
  }

  @Override
  protected void onReborn(Object object, int wordOffset) {
    if (wordOffset == 0 || !Births.reborn(object, object, wordOffset)) {
      Shape shape = Shapes.of(object.getClass());
      if (shape.isCounted()) {
        Births.reborn(object, shape);
      }
    }
  }

  @Override
  protected void onCount(Object object, int step) {
    Shape shape = Shapes.of(object.getClass());
    Hints.learnCounter(shape);
    if (step == Op.DEATH_STEP) {
      Ledger.died(object, Slots.base(object, shape), Slots.layout(shape));
    } else {
      Ledger.take(object, Slots.base(object, shape), Slots.layout(shape), step);
    }
  }

  @Override
  protected long onCounting(Object object, int op, int amount, @Nullable Object holder) {
    Shape shape = Shapes.of(object.getClass());
    Hints.learnCounter(shape);
    return Counting.begin(object, shape, op, amount, holder);
  }

  @Override
  protected void onCounted(
      Object object,
      int op,
      int amount,
      @Nullable Object holder,
      long before,
      boolean refused,
      @Nullable Throwable thrown) {
    Counting.end(object, op, amount, holder, before, refused, thrown);
  }

  @Override
  protected void onRare(
      @Nullable Object subject, @Nullable Throwable thrown, int op, int argument) {
    switch (op) {
      case Op.PUSH_SITE -> Pools.aboutToPush(argument);
      case Op.PUSHED -> Pools.pushed(subject, argument);
      case Op.POPPED -> Pools.popped(subject, argument, thrown);
      default -> {
        if (subject != null) {
          onRareWith(subject, thrown, op, argument);
        }
      }
    }
  }

  private static void onRareWith(Object subject, @Nullable Throwable thrown, int op, int argument) {
    switch (op) {
      case Op.AUTORELEASED -> Pools.autoreleased(subject, thrown);
      case Op.ELEMENTS -> Contents.stepElements(subject, argument);
      case Op.CAPACITY -> Limits.noteCapacity((String) subject, argument);
      case Op.GAP -> Limits.noteTest((String) subject, Float.intBitsToFloat(argument));
      case Op.EXEMPT -> Ledger.step(subject, Steps.id(Action.IMMORTAL, 1));
      case Op.REJECT -> Faults.rejected(subject, argument != 0);
      case Op.DEATH -> Faults.freeingEnded(subject, thrown);
      default -> Faults.refused(subject, op, argument, Objects.requireNonNull(thrown));
    }
  }

  @Override
  protected void onFault(Throwable fault) {
    Pools.loseTrack();
    // Running out of stack or heap is the application's own state, and it will see it by itself.
    if (!(fault instanceof VirtualMachineError)) {
      Wiring.get().notices().failed("a hook", fault, "objects that are alive now are not reported");
    }
  }
}
