package dev.refscope.blame;

import dev.refscope.site.Site;
import dev.refscope.site.Source;
import dev.refscope.site.Target;
import org.jspecify.annotations.Nullable;

/** One count during a replay, and who holds it. Steps are named by their index in the trail. */
final class Count {
  /** Who holds a count, from the likeliest to have lost it to the least. */
  enum Holder {
    /** A method that took it out of a field or collection, by overwriting or clearing that. */
    DROPPER,
    /** A method that has returned or thrown. */
    LEAVER,
    METHOD,
    LAMBDA,
    FIELD,
    COLLECTION,
    LIBRARY,
    POOL,
    HANDLE
  }

  final int madeAt;
  final boolean retained;
  Holder holder = Holder.LIBRARY;

  /** The method that holds it, or held it last. */
  @Nullable Call call;

  /** Where application code first had it, or -1. */
  int firstAt = -1;

  /** Where {@link #call} got it, or -1. */
  int takenAt = -1;

  /** The variable that it has it in. */
  Source variable = Source.UNKNOWN;

  /** The last step that its holder took with it, or -1. */
  int lastAt = -1;

  /** The field that it was last stored in, whether or not the count went with it. */
  String field = "";

  int storedAt = -1;

  /** Where a method ran that could have released it from that field, or -1. */
  int visitedAt = -1;

  Target lambda = Target.NONE;

  /** Whether it was passed to code that has no sites, which may have taken it. */
  boolean offered;

  /** Whether its holder came by it without being given it. */
  boolean stolen;

  /** For a count that its holder only believes it has: the step that really used it up. */
  @Nullable Spend thief;

  boolean phantom;

  Count(int madeAt, boolean retained) {
    this.madeAt = madeAt;
    this.retained = retained;
  }

  /** What is left to a holder whose count another has taken. */
  Count phantom() {
    Count copy = new Count(madeAt, retained);
    copy.holder = holder;
    copy.call = call;
    copy.firstAt = firstAt;
    copy.takenAt = takenAt;
    copy.variable = variable;
    copy.lastAt = lastAt;
    copy.field = field;
    copy.lambda = lambda;
    copy.phantom = true;
    return copy;
  }

  void giveTo(Call taker, int at, Site site) {
    variable = site.source();
    holder = Holder.METHOD;
    call = taker;
    firstAt = firstAt < 0 ? at : firstAt;
    takenAt = at;
    lastAt = at;
    visitedAt = -1;
    offered = false;
  }

  boolean isIn(String someField) {
    return !someField.isEmpty() && field.equals(someField);
  }

  void leaveField() {
    field = "";
    storedAt = -1;
    visitedAt = -1;
  }

  void park(Holder where, int at) {
    holder = where;
    lastAt = at;
    offered = false;
  }

  /** Whether another method of the call's class retained it, and has not handed it on. */
  boolean wasRetainedByClassOf(Call other) {
    return retained
        && isWithMethod()
        && call != null
        && call.method.place().className().equals(other.method.place().className());
  }

  boolean isWithMethod() {
    return holder == Holder.METHOD || holder == Holder.LEAVER;
  }

  /** Whether a method has it, or has it back from a callee that did not use it up. */
  boolean isWith(Call someone) {
    boolean inHand = holder == Holder.METHOD || holder == Holder.DROPPER;
    return call != null
        && (inHand
            ? call.equals(someone)
            : holder == Holder.LEAVER && call.took && someone.equals(call.caller));
  }
}
