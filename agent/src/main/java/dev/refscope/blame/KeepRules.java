package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for a fault that comes from keeping an object without retaining it. */
final class KeepRules {
  private static final Pattern PROMISES =
      Pattern.compile("(retained|[a-z]+Retained)[A-Z].*|.*AndRetain");

  private KeepRules() {}

  /**
   * The step that kept the object without a count in a field through which a later life of it was
   * reached, or null. That life may be too far back to know, and then the code has to say.
   */
  static @Nullable Verdict keptInEarlierLife(Replay life, Replay previous, CodeFacts facts) {
    boolean untouched =
        life.spends().stream().allMatch(spend -> spend.call == null)
            && life.steps().contains(Steps.of(Action.BORN));
    for (Step use : life.steps()) {
      String field =
          use.hasSite() && use.action() != Action.VISIT && use.action() != Action.DROP
              ? use.site().source().field()
              : "";
      if (field.isEmpty()
          || life.steps().stream()
              .anyMatch(
                  step ->
                      step.action() == Action.STORE
                          && step.site().target().field().equals(field))) {
        continue;
      }
      Step store =
          previous.keeps().stream()
              .filter(keep -> keep.field().equals(field))
              .map(keep -> previous.step(keep.at()))
              .findFirst()
              .orElse(untouched ? facts.storeInto(field) : null);
      if (store != null) {
        return Verdict.on(
                store.site().place(),
                -1,
                "",
                "kept the object in "
                    + Wording.field(field)
                    + " without a count of its own, in a previous life",
                "retain it before keeping it")
            .through(Verdict.Through.PREVIOUS_LIFE);
      }
    }
    return null;
  }

  /** A method whose name promises a count, as {@code retainedSlice} does, and that took none. */
  static @Nullable Verdict brokenPromise(Replay replay) {
    for (int at = 0; at < replay.steps().size(); at++) {
      Call call = replay.callAt(at);
      if (call != null
          && replay.step(at).action() == Action.RETURN
          && !call.gaveAway
          && PROMISES.matcher(call.method.place().method()).matches()
          && !replay.steps().subList(0, at).contains(Steps.of(Action.RETAIN))) {
        return Verdict.on(
            replay.site(at).place(),
            at,
            "",
            "returned the object without the count that its name promises",
            "retain it before returning it");
      }
    }
    return null;
  }

  static Verdict keptWithoutCount(Replay replay, int at) {
    Step step = replay.step(at);
    String where =
        step.action() == Action.CAPTURE
            ? "a callback"
            : step.action() == Action.STORE
                ? Wording.field(step.site().target().field())
                : step.site().target().label();
    return Verdict.on(
        step.site().place(),
        at,
        "",
        "kept the object in " + where + " without a count of its own",
        "retain it before keeping it");
  }

  /** The last step before the death that kept the object for later, or -1. */
  static int lastKeep(Replay replay, int death) {
    int last = -1;
    for (Counts.Keep keep : replay.keeps()) {
      boolean ranInTime =
          replay.calls().stream()
              .anyMatch(
                  call -> call.method.is(keep.lambda()) && call.leftAt >= 0 && call.leftAt < death);
      // A callback may want a wrapper for its other fields.
      boolean forItsSake =
          !replay.site(keep.at()).wrapper()
              || replay.site(keep.at()).target().contract() == Contract.KEEPS;
      last = keep.at() < death && !ranInTime && forItsSake ? keep.at() : last;
    }
    return last;
  }

  /** The last step before the death that kept an object which was only lent, or -1. */
  static int lastKeepOfALoan(Replay replay, int death) {
    return replay.keeps().stream()
        .filter(keep -> keep.at() < death && keep.call().isLent())
        .mapToInt(Counts.Keep::at)
        .max()
        .orElse(-1);
  }
}
