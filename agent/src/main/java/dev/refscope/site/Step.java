package dev.refscope.site;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thing that can happen in a life. Steps are constants, compared by identity. */
public final class Step {
  private final int id;
  private final Action action;
  private final int amount;
  private final @Nullable Site site;

  Step(int id, Action action, int amount, @Nullable Site site) {
    this.id = id;
    this.action = action;
    this.amount = amount;
    this.site = site;
  }

  public int id() {
    return id;
  }

  public Action action() {
    return action;
  }

  /** How many counts a retain or release moves. */
  public int amount() {
    return amount;
  }

  /** How the strong count moves. */
  public int change() {
    return switch (action) {
      case BORN, ADOPTED, UNDO, RETAIN, HANDLE_RETAIN -> amount;
      case RELEASE, HANDLE_RELEASE -> -amount;
      default -> 0;
    };
  }

  public boolean hasSite() {
    return site != null;
  }

  /** The site; only for a step that {@link #hasSite}. */
  public Site site() {
    return Objects.requireNonNull(site);
  }

  /** Whether it passes the object to a method that knows it only as an {@code Object}. */
  public boolean passesAsObject() {
    return action == Action.PASS
        && site().target().contract() == Contract.UNKNOWN
        && site().target().operand() == 1
        && site().target().descriptor().startsWith("(Ljava/lang/Object;");
  }

  /** Whether it reads the object from a collection, and leaves it there. */
  public boolean looksIntoCollection() {
    return action == Action.RESULT && site().target().contract() == Contract.KEEPS;
  }

  /** Whether the object leaves this field, or the collection in it. */
  public boolean takesOutOf(String field) {
    return hasSite()
        && site().source().field().equals(field)
        && (action == Action.DROP
            || (action == Action.RESULT && site().target().contract() == Contract.TAKES));
  }

  /** The field whose map gives the object, which it may just have computed; else empty. */
  public String computingField() {
    return looksIntoCollection() && site().target().name().startsWith("compute")
        ? site().source().field()
        : "";
  }

  /** Whether the object goes into this field, or the collection in it. */
  public boolean storesInto(String field) {
    return action == Action.STORE && site().target().field().equals(field);
  }

  /** Whether a constructor stores the object in a holder whose own steps are not followed. */
  public boolean fillsNewHolder() {
    return action == Action.STORE
        && site().method().isConstructor()
        && site().target().contract() == Contract.UNKNOWN;
  }

  @Override
  public String toString() {
    return site == null ? action.toString() : action + " " + site.place();
  }
}
